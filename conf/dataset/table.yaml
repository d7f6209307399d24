# Your own table, given on the command line.
path: null
