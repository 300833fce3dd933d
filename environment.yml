# What pip cannot install well. run-demo.sh adds the Python packages from requirements.lock.
name: grounded-support
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - nodejs>=20
  - pytorch-cpu>=2.9,<3
  - ollama>=0.24
