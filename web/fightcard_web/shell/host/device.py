"""What this browser cannot be trusted to do, where it has no way to say so itself.

docs/hosting.md gives the source of each.
"""

import re
from dataclasses import dataclass

_FIRST_IOS_THAT_STAYS_AWAKE = (18, 4)


@dataclass(frozen=True, slots=True)
class Device:
    user_agent: str = ""
    touch_points: int = 0
    is_installed: bool = False
    """The app was opened from its icon, and not in a browser's tab."""
    has_wake_lock: bool = True

    @property
    def is_ios(self) -> bool:
        """An iPad calls itself a Mac, but no Mac has a touch screen."""
        is_ipad = "Macintosh" in self.user_agent and self.touch_points > 1
        return is_ipad or bool(re.search("iPhone|iPad", self.user_agent))

    @property
    def is_installed_on_ios(self) -> bool:
        """Whether it is on an iOS home screen. That has its own storage, and may drop downloads."""
        return self.is_ios and self.is_installed

    @property
    def stays_awake(self) -> bool:
        if not self.is_installed_on_ios:
            return self.has_wake_lock
        version = re.search(r"(?:Version/|CPU (?:iPhone )?OS )(\d+)[._](\d+)", self.user_agent)
        return bool(version and tuple(map(int, version.groups())) >= _FIRST_IOS_THAT_STAYS_AWAKE)

    @property
    def confirms_sharing(self) -> bool:
        """Windows reports a success as soon as its share sheet opens."""
        return "Windows" not in self.user_agent
