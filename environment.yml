# What pip cannot install well. run-demo.sh adds the Python packages from requirements.lock.
name: grounded-support
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - nodejs>=20.19
  - pytorch-cpu=2.13.0 # as in requirements.lock, so that pip leaves it alone
  - tesseract>=5
  - ollama>=0.24
