"""What tables and JSON call the parts of a transcript."""

from speakingparts.files.tables import Column


def _names(names: str) -> tuple[str, ...]:
    return tuple(names.split())


SPEAKER = Column(
    "speaker",
    _names("character person person_scene name speaker_name character_name"),
    fallbacks=_names(
        "speakers speaker_label raw_character_text char char_name characters player who role "
        "actor author user username from speaker_id speaker_tag spk character_id"
    ),
    warn_of_rivals=True,
)
TEXT = Column(
    "text",
    _names("line dialogue dialog transcript speech quote lines"),
    fallbacks=_names(
        "spoken_words character_words utterance utterance_text line_text dialogue_text "
        "player_line sentence utt body content message full_text caption subtitle "
        "punctuated_word word words"
    ),
)
TIME = Column(
    "time",
    required=False,
    fallbacks=_names(
        "timestamp timecode start_time start begin begin_time start_seconds start_ms "
        "timestamp_in_ms"
    ),
)
END = Column("end", required=False, fallbacks=_names("end_time stop end_seconds end_ms"))
SEASON = Column(
    "season",
    required=False,
    fallbacks=_names("season_number season_no season_no. season_num season_id book_num"),
)
EPISODE = Column(
    "episode",
    _names("episode_name episode_number"),
    required=False,
    fallbacks=_names(
        "episode_id episode_no episode_no. episode_num episode_title ep chapter_num "
        "movie movie_id movie_title film play"
    ),
)
ACT = Column("act", required=False, fallbacks=_names("act_number"))
SCENE = Column(
    "scene",
    _names("scene_number"),
    required=False,
    fallbacks=_names("scene_id scene_no scene_no. scene_num"),
)
CONVERSATION = Column(
    "conversation_id",
    required=False,
    fallbacks=_names("dialogue_id dialog_id conv_id convo_id conversation_number dia_id root"),
)
PLACE = Column(
    "location",
    required=False,
    fallbacks=_names("raw_location_text setting place scene_heading scene_name heading"),
)
# A change in any of these starts a scene.
DIVISIONS = (SEASON, EPISODE, ACT, SCENE, CONVERSATION, PLACE)
COLUMNS = (SPEAKER, TEXT, TIME, *DIVISIONS)
