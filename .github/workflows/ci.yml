name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        command:
          - .ci/run
          - ./dev test asan-all tsan clang newest minimal
          - ./dev package vcpkg conan cpack
          - ./dev test windows
          - ./dev test web
          - ./dev test libcxx arm64
          - ./dev test drivers
          - ./dev bundle && build/bundle/run build/report tests
    steps:
      - run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$PWD"
      - run: ${{ matrix.command }}

  # conda-forge has every library but this one.
  stb:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq libstb-dev
      - uses: actions/upload-artifact@v4
        with: {name: stb, path: /usr/include/stb}

  # MSVC and Apple's Clang. These machines have no GPU, and Windows then has no modern OpenGL either.
  native:
    needs: stb
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
        shared: ["OFF", "ON"]
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {name: stb, path: build/stb}
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: sheaf
          create-args: >-
            assimp catch2 cli11 fast_float glm libdeflate libutf8proc libzip meshoptimizer nlohmann_json pugixml simdjson
            zlib
      - run: >-
          cmake -S . -B build -DCMAKE_PREFIX_PATH="$CONDA_PREFIX;$CONDA_PREFIX/Library" -DCMAKE_BUILD_TYPE=Release
          -DCMAKE_UNITY_BUILD=ON -DBUILD_SHARED_LIBS=${{ matrix.shared }} -DSHEAF_BUILD_TESTS=ON -DSHEAF_BUILD_EXAMPLES=ON
          -DSHEAF_STB_INCLUDE_DIR="$GITHUB_WORKSPACE/build/stb"
      - run: cmake --build build --config Release --parallel 3
      - run: ctest --test-dir build -C Release -R '^cpu(_no_threads)?$' --no-tests=error --output-on-failure
      # Apple's software renderer, through CGL.
      - if: runner.os == 'macOS'
        run: ctest --test-dir build -C Release -R '^example_model_to_png$' --no-tests=error --output-on-failure
