from sluice_command import main

main()
