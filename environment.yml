# What the workbench needs, from conda-forge: for Linux systems other than Debian, and for people without root.
name: cawpe
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - binutils
  - cmake >=3.25
  - ninja
  - ccache
  - mold
  - qt6-main >=6.4
  - qt6-charts
  - libgl-devel
  - eigen >=3.4
  - libboost-headers
  - libxgboost * cpu*
  - libsvm
  - readstat
  - fftw
  - libarchive
  - zlib
  - font-inter
  - parallel
