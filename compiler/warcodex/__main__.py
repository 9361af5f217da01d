from warcodex.cli import main

main()
