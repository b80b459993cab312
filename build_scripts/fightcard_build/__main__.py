from fightcard_build.cli import main

raise SystemExit(main())
