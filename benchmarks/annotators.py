"""Each annotator's time, and how well it finds the characters of two stories.

Usage: python benchmarks/annotators.py DATA_DIR ANNOTATOR...
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

from speakingparts import Pipeline
from speakingparts.study.novels.accuracy import GoldTexts, measure_characters

WARM_UP = Path(__file__).parents[1] / "workflow/sample/novels/the_orchard_map.txt"
GOLD = {
    "a_scandal_in_bohemia": "01_01_AScandalinBohemia.csv",
    "the_red_headed_league": "01_02_TheRedHeadedLeague.csv",
}


def main(data: Path, annotators: list[str]) -> None:
    """Print mean F1 against Vala et al.'s lists, and the time as a ratio to the first's."""
    stories = [data / f"novels/thesis/{name}.txt" for name in GOLD]
    gold = {name: str(data / "novels/vala/sherlock-holmes" / file) for name, file in GOLD.items()}
    times = []
    for annotator in annotators:
        pipeline = Pipeline(
            config={"novels": {"annotator": annotator}, "cache_dir": tempfile.mkdtemp()}
        )
        pipeline.parse(WARM_UP)  # loads the models
        started = time.perf_counter()
        works = {story.stem: pipeline.parse(story) for story in stories}
        times.append(time.perf_counter() - started)
        accuracies = measure_characters(works, gold, GoldTexts(pipeline))
        f1 = mean(accuracy["f1"] for accuracy in accuracies.values())
        print(f"{annotator:14} F1 {f1:.2f} {times[-1]:6.1f} s {times[-1] / times[0]:6.1f} times")


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]) if len(sys.argv) > 2 else __doc__)
