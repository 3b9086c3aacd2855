"""Thresholds for parsing screenplays."""

from pydantic import PositiveInt

from speakingparts.settings import Settings, Share


class ScreenplaySettings(Settings):
    """The thesis's values (3.3). `config.yaml` explains each."""

    capitals_share: Share = 0.8
    main_levels: PositiveInt = 3
    main_levels_share: Share = 0.9
    most_levels: PositiveInt = 6
    stray_lines: PositiveInt = 2
    illogical_scenes_share: Share = 0.05
