from remnic_ci.cli import main

main()
