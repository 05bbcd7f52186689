"""The settings are in pyproject.toml. This only gets its data files into editable installs."""

from setuptools import Distribution, setup


class WithData(Distribution):
    has_data = Distribution.has_data_files  # the name that an editable build looks for


setup(distclass=WithData)
