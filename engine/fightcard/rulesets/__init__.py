"""One folder a system. The registry finds them, and no generic code imports one."""
