"""The site build, the local server, the command line and the benchmarks."""
