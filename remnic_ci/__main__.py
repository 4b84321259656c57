from remnic_ci.frontends.cli import main

main()
