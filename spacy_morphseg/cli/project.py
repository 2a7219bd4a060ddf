"""The arguments of project.yml's steps, which no shell has read."""

SWITCHES = ("--fresh", "--starter")


def from_project(args: list[str]) -> list[str]:
    """Ordinary arguments, from ones that are made of vars.

    The quotes that keep a path's spaces are still there on Windows. A var that is not set is
    empty, and a switch's var is `true` or `false`.
    """
    result: list[str] = []
    for arg in args:
        value = arg[1:-1] if arg.startswith('"') and arg.endswith('"') else arg
        option = result[-1] if result and result[-1].startswith("--") else None
        if option and not value:
            result.pop()
        elif option == "--no-vectors":
            result[-1:] = [option] * (value.lower() == "true")
        elif option in SWITCHES and value.lower() in ("true", "false"):
            result[-1] = option if value.lower() == "true" else f"--no-{option[2:]}"
        else:
            result.append(value)
    return result
