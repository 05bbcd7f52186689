name: knn-teach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - jupyter>=1.1
  - matplotlib-base=3.11  # the version that drew the stored figures
  - numpy>=2
  - openpyxl>=3.1
  - pandas>=3
  - scikit-learn>=1.6
  - scipy>=1.14
  - threadpoolctl>=3.5
  - tqdm>=4.66
  # for the tests
  - hypothesis
  - nbval
  - pytest>=8.4
  - pytest-xdist
  - pip
  - pip:
      - playwright
      - --editable .
