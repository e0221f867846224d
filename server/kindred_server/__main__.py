from kindred_server.cli.interrupts import exit_on_interrupt


def run() -> None:
    exit_on_interrupt()
    from kindred_server.cli.main import main

    main(prog_name="kindred")


if __name__ == "__main__":
    run()
