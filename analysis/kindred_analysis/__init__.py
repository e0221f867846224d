"""Values in, values out: no disk, no protocol, no printing."""
