from qspr.cli import console

console()
