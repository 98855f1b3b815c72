from bgtools.cli import main

main()
