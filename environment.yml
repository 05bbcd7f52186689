name: knn-teach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - clevercsv>=0.8.3
  - ipython>=8.20
  - jupyter>=1.1
  - jupyterlab>=4.2
  - matplotlib-base=3.11  # the version that drew the stored figures
  - matplotlib-inline>=0.1.7
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - numpy>=2
  - pandas>=3
  - pillow>=10.4
  - pygments>=2.18
  - python-calamine>=0.12
  - scikit-learn>=1.6
  - scipy>=1.14
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - traitlets>=5.14
  # for the tests
  - hypothesis
  - jedi
  - jupytext
  - nbval
  - openpyxl>=3.1.5
  - psutil
  - pytest>=8.4
  - pytest-xdist
  - pip
  - pip:
      - playwright
      - --editable .
