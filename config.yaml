# Everything that a run depends on. docs/config.md describes each kind of corpus.
# An unknown key is an error. With --configfile, sections merge into these and lists replace them.

# Where the corpora are. It may be read-only. A corpus that is not there is skipped, with a message.
data_dir: data
# Embeddings are kept here between runs. It is safe to delete.
cache_dir: .cache
# About how much text one parsing job takes. An embedding job takes a quarter of it.
shard_megabytes: 32
# What embedding, fine-tuning and local judges ask a cluster for. CUDA is used wherever it is found.
gpus: 0

# sentence-transformers names or local folders. Each gets its own results for each series.
# An entry can also be {name: ..., prefix: "query: ", int8: true}.
embedding_models:
  - sentence-transformers/all-MiniLM-L6-v2

# Counts of first names by sex, under data_dir, added to the built-in US counts.
name_tables:
  - names/uk_names.csv

corpora:
  - name: big-bang-theory
    title: The Big Bang Theory
    kind: transcript
    path: tv/tbbt.csv
    reproduces: big-bang-theory  # sets the paper's figures beside ours
    speakers: [Sheldon, Leonard, Raj, Penny, Howard, Amy, Bernadette]
    curve_pairs: [[Penny, Sheldon], [Leonard, Sheldon]]
    # Optional readings of components, from low to high values, by model. These follow the paper's.
    interpretations:
      sentence-transformers/all-MiniLM-L6-v2:
        1: long lines about Sheldon to "Yeah."
        2: long lines about a woman to calling Sheldon
        5: questions about a woman to opinions
        6: apology to assent
        7: yes and no to asking what to do
        19: food to comics

  - name: friends
    title: Friends
    kind: transcript
    path: tv/friends.csv
    reproduces: friends
    speakers: [Monica Geller, Joey Tribbiani, Chandler Bing, Phoebe Buffay, Ross Geller, Rachel Green]
    curve_pairs: [[Phoebe Buffay, Ross Geller], [Phoebe Buffay, Chandler Bing]]
    interpretations:
      sentence-transformers/all-MiniLM-L6-v2:
        1: short replies to long lines with names
        2: agreeing to greeting
        9: asking what people are doing to "Oh"
        16: statements to "What is this?"
        17: Ross to Joey
        18: '"Oh no" to "look"'

  - name: films
    title: Screenplays
    kind: screenplay
    path: films/scripts
    reproduces: thesis-screenplays
    films: films/films.csv  # ratings, and the FILM features
    cast: films/cast.csv
    population: ratings/fivethirtyeight_movies.csv  # the films of Figure 5.1
    peers: {BechdelScript: films/peer_bechdelscript.csv}  # other systems' scores
    passages: films/passages.csv  # model-labelled, to score the decider on and to train it
    line_labels: films/line_labels
    # The labelled scripts that were looked at while the parser was written. They are scored apart.
    tuned_scripts: [44_inch_chest, bodyguard, burn_after_reading, custody, extract,
      grosse_pointe_blank, lord_of_the_rings_fellowship_of, memento, nine,
      shawshank_redemption_the, strange_days, true_romance, willow]
    excerpt_of: tt0075314  # Taxi Driver, for Figure 3.1
    excerpt_line: 1323
    role_excerpt_of: tt0068646  # The Godfather, for Figure 3.4
    role_excerpt_line: 3208
    indentation_of: tt0167404  # The Sixth Sense, for Figure 3.2
    network_of: tt0467406  # Juno, for Figure 3.5
    voices_of: [tt0467406]
    group_by: [decade, genres]  # the measures by these columns of `films`

  - name: novels
    title: The thesis's novels and stories
    kind: novel
    path: novels/thesis
    reproduces: thesis-novels
    expected: novels/thesis/expected.csv
    gold_characters:
      pride_and_prejudice: novels/vala/pride-and-prejudice/resolved.tsv
      emma: novels/quoteli/emma_full.xml
      a_scandal_in_bohemia: novels/vala/sherlock-holmes/01_01_AScandalinBohemia.csv
      the_red_headed_league: novels/vala/sherlock-holmes/01_02_TheRedHeadedLeague.csv
    gold_speakers:
      pride_and_prejudice: novels/quoteli/pp_full.xml
      emma: novels/quoteli/emma_full.xml
    # Labelled speakers, on which our model is cross-validated and can be trained again.
    pdnc: novels/pdnc
    litbank: novels/litbank
    wild: wild  # recent short fiction, whose labels come with the package
    peers: {BookNLP: novels/peer_booknlp.csv}
    voices_of: [emma]

  - name: failing-novels
    title: Novels and stories that fail (model-labelled)
    kind: novel
    path: novels/failing
    expected: novels/failing/expected.csv

  # The bundled, model-written sample. `sample: true` reads from workflow/sample.
  - name: sample-series
    title: Night Ferry (sample)
    kind: transcript
    sample: true
    path: tv/night_ferry.csv
    speakers: [Marta, Dennis, Priya, Oliver]

  - name: sample-films
    title: Sample screenplays
    kind: screenplay
    sample: true
    path: films/scripts
    films: films/films.csv
    cast: films/cast.csv
    group_by: [decade]

  - name: sample-stories
    title: Sample stories
    kind: novel
    sample: true
    path: novels
    expected: novels/expected.csv

# Steps that take the place of a preset's own, such as `best: {parser: indentation}`. A value is a
# technique, a preset whose step to borrow, or module:attribute. See docs/python.md.
pipelines:
  best: {}
  published: {}

# Readers of your own, as module:attribute. A corpus can then have their `kind`.
readers: []

# For the target `fetch`. See docs/data.md.
fetch:
  mirror: null  # an address or a folder that is laid out like data_dir
  downloads: null  # a table of corpus, path, url and checksum, in place of the pinned one
  attempts: 5
  timeout_seconds: 30

# The rules that people dispute, for the method `best`.
rules:
  named_only: true  # false lets a NURSE or a MOM count
  men_may_be_present: true  # false ignores every scene in which a man speaks
  least_speeches: 2  # of an exchange
  least_words: 5  # of an exchange, so that "Hi." "Hi." is none
  sure_speaker: 0.9  # in a novel, the confidence that two speakers of an exchange need
  change_of_subject: 5  # this many speeches in a row without men count, even amid talk of men

# A language model that reads the few exchanges on which a verdict hangs, and so is sent them.
# See docs/models.md. For example:
#   {model: its-model, base_url: "https://example.org/v1", api_key_env: MY_API_KEY}
second_reader: null

# A model that the rule train_replies wrote, to judge exchanges in place of the one that ships.
reply_model: null

# A model that the rule train_p_pass wrote, in place of the one that ships with the package.
p_pass_model: null

# Where to look for the cast of a film that its corpus's `cast` table lacks. See docs/config.md.
film_sources:
  imdb_datasets: null  # a folder with title.basics.tsv.gz and title.principals.tsv.gz
  cinemagoer: null  # an SQLite file
  tmdb: false  # needs the environment variable TMDB_API_KEY
  tmdb_address: https://api.themoviedb.org/3

voices:
  seed: 0  # for the split, the folds, resampling and k-means
  components: 300  # fewer if the model or the corpus has fewer dimensions
  test_share: 0.3333333333333333
  clusters: 10
  mapped_components: 6  # drawn two at a time, and always in the annex
  top_coefficients: 10  # per pair
  frequent_components: 7  # the most frequent among those also go in the annex
  extreme_lines: 10  # at each end of a component
  arrow_threshold: 0.1  # the least coefficient that gets an arrow
  folds: 5  # of episodes, scenes or chapters
  resamples: 500  # for intervals, and for the stability of coefficients
  marking_words: 12  # for each speaker and each end of a component
  fine_tune_epochs: 0  # above 0, also train the embedding model in each fold; this wants a GPU

# The quiz, and who takes it. See docs/reproduce.md.
judges:
  seed: 0
  lines_per_speaker: 50
  answers_dir: answers  # models' replies are kept here, and people's sheets are looked for here
  sheet_format: xlsx  # or csv
  # Nothing is asked, and nothing paid, unless it is listed. For example:
  # - {name: my-api, model: its-model, base_url: "https://example.org/v1", api_key_env: MY_API_KEY}
  # - {name: smol, model: HuggingFaceTB/SmolLM2-135M-Instruct, local: true}
  llms: []
  system_prompt: >-
    You know $title inside out. In this contest you name the speaker of a line from it,
    and there is a prize if you beat a human expert.
  question: "Who in $title more probably said this line, $a or $b?\n\n$line\n\nReply with the name alone."

gender:
  certainty: 0.7  # the least share of a name's bearers (published) or confidence (best) that settles a gender
  cast_similarity: 0.8  # 1 - Levenshtein distance / length of the longer name
  birth_years: [1890, 2010]  # of the US counts

# The published parser.
screenplays:
  capitals_share: 0.8  # a line with more of its letters in capitals counts as capitalised
  # First sanity check: 90% of lines in 3 indentations, and at most 6 with more than 2 lines.
  main_levels: 3
  main_levels_share: 0.9
  most_levels: 6
  stray_lines: 2
  # Second sanity check: at most 5% of scenes have labels in an illogical order.
  illogical_scenes_share: 0.05

novels:
  annotator: builtin  # or transformers, or stanza; see docs/models.md
  ner_model: dslim/bert-base-NER  # for transformers
  stanza_dir: null  # a folder of Stanza's models; null downloads them
  stanza_processors: [tokenize, mwt, pos, lemma, depparse, ner, coref]
  folders: auto  # numbered chapters are one book; or book, or separate, for every folder of prose
  speaker_model: null  # one that the rule train_speakers wrote, in place of the shipped one
  # Published method: a quotation that fits no pattern goes to whoever is mentioned most
  # in this window.
  tokens_before: 2000
  tokens_after: 500

evaluation:
  seed: 0  # for the test set and the folds
  folds: 5
  cross_validate_speakers: false  # true trains a speaker model per fold, which takes minutes
  speaker_folds: 3  # of novels, for the speaker model
  test_share: 0.2  # of the films of each rating, kept unseen
  # Figure 5.1 counts films from this year on that took more than this many dollars.
  first_year: 1970
  least_takings: 2000000
