"""The config's `pipelines`: steps that take the place of a preset's own."""

from speakingparts.settings import Settings


class StepChoices(Settings):
    """For each step a technique, a preset whose step to borrow, or `module:attribute`."""

    parser: str | None = None
    cues: str | None = None
    labels: str | None = None
    scenes: str | None = None
    attribution: str | None = None
    clues: str | None = None
    series: str | None = None
    gender: str | None = None
    decider: str | None = None
    p_pass: str | None = None


class Pipelines(Settings):
    """What is swapped in each preset."""

    best: StepChoices = StepChoices()
    published: StepChoices = StepChoices()

    def swaps(self, preset: str) -> dict[str, str]:
        """Return the chosen value of each step that is swapped."""
        return getattr(self, preset).model_dump(exclude_none=True)

    def notes(self, *presets: str) -> list[str]:
        """Tell the reader of a report that a preset is not what its name says."""
        return [
            f"The config changes {preset}: its {step} is {choice}."
            for preset in presets
            for step, choice in self.swaps(preset).items()
        ]
