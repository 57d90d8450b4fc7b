-- Format 2. docs/schema.md explains it. `key` columns are internal; `id` columns are for users.
-- Offsets count code points from 0, and an end is exclusive.

CREATE TABLE model_sets (
    key INTEGER PRIMARY KEY,
    versions TEXT NOT NULL UNIQUE  -- JSON: bywhom, the parser, and a digest of each model
);

CREATE TABLE articles (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    fingerprint TEXT NOT NULL,  -- of the whole record as it was read
    repeat INTEGER NOT NULL,  -- how many equal records came before it in its file
    title TEXT,
    date TEXT,
    outlet TEXT,  -- after any merging of outlets
    given_outlet TEXT,
    author TEXT,
    url TEXT,
    section TEXT,
    fields TEXT NOT NULL,  -- JSON: the record's other fields
    file TEXT NOT NULL,
    story TEXT,  -- the id of its first printing; NULL until reprints have been looked for
    status TEXT NOT NULL CHECK (status IN ('waiting', 'analysed', 'not English', 'failed')),
    problem TEXT,
    model_set INTEGER REFERENCES model_sets,
    UNIQUE (fingerprint, repeat)
);
CREATE INDEX articles_by_story ON articles (story);
CREATE INDEX articles_by_status ON articles (status);

CREATE TABLE texts (
    article INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    given_mentions TEXT NOT NULL,  -- JSON spans
    text TEXT NOT NULL
);

CREATE TABLE reprint_keys (
    hash INTEGER NOT NULL,
    article INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    PRIMARY KEY (article, hash)
) WITHOUT ROWID;
CREATE INDEX reprint_keys_by_hash ON reprint_keys (hash, article);

-- All that the models found in an article hangs from its row here.
CREATE TABLE analyses (
    article INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    sentences TEXT NOT NULL,  -- JSON spans
    context BLOB NOT NULL  -- for the namesake model
);

CREATE TABLE chains (
    article INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    chain INTEGER NOT NULL,
    kind TEXT NOT NULL,
    label TEXT NOT NULL,
    PRIMARY KEY (article, chain)
) WITHOUT ROWID;

CREATE TABLE mentions (
    article INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    chain INTEGER NOT NULL,
    form TEXT NOT NULL,
    PRIMARY KEY (article, start, end)
) WITHOUT ROWID;

-- One named person in one article.
CREATE TABLE sightings (
    key INTEGER PRIMARY KEY,
    article INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    chain INTEGER NOT NULL,
    start INTEGER NOT NULL,  -- of the first mention by name
    end INTEGER NOT NULL,
    name TEXT NOT NULL,
    pronoun TEXT,
    block TEXT NOT NULL,
    person TEXT,  -- NULL until its block has been linked
    confidence REAL,
    exemplar INTEGER NOT NULL DEFAULT 0,  -- stands for the person when more articles are added
    pinned INTEGER NOT NULL DEFAULT 0,  -- held in place by a correction
    profile BLOB NOT NULL,  -- for the namesake model
    UNIQUE (article, chain)
);
CREATE INDEX sightings_by_block ON sightings (block, person, pinned, exemplar);
CREATE INDEX sightings_by_person ON sightings (person, article);

CREATE TABLE descriptions (
    sighting INTEGER NOT NULL REFERENCES sightings ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    words TEXT NOT NULL,
    head TEXT NOT NULL,
    PRIMARY KEY (sighting, start, end)
) WITHOUT ROWID;

CREATE TABLE statements (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    article INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- its place in the article
    start INTEGER NOT NULL,  -- from the first part of the content to the last
    end INTEGER NOT NULL,
    content TEXT NOT NULL,  -- JSON spans
    source_start INTEGER,
    source_end INTEGER,
    cue_start INTEGER,
    cue_end INTEGER,
    denial_start INTEGER,  -- the words that turn the content around
    denial_end INTEGER,
    sentence_start INTEGER NOT NULL,  -- the whole sentences that show it
    sentence_end INTEGER NOT NULL,
    kind TEXT NOT NULL,
    polarity TEXT NOT NULL,
    parent INTEGER,  -- the number of the statement that it is nested in
    chain INTEGER,
    model_speaker TEXT,  -- whom the model named, whatever has been corrected since
    model_confidence REAL,
    basis TEXT NOT NULL,
    sighting INTEGER REFERENCES sightings ON DELETE SET NULL,  -- the speaker, corrections applied
    correction INTEGER,  -- the one that reassigned or dismissed it
    dismissed INTEGER NOT NULL DEFAULT 0,
    original INTEGER,  -- the key of its first printing, which is often its own
    words TEXT NOT NULL,
    UNIQUE (article, number)
);
CREATE INDEX statements_by_id ON statements (id);
CREATE INDEX statements_by_sighting ON statements (sighting, dismissed, original);

CREATE TABLE opinions (
    key INTEGER PRIMARY KEY,
    id TEXT,
    article INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    polarity TEXT NOT NULL,
    confidence REAL NOT NULL,
    start INTEGER NOT NULL,  -- the words that show it
    end INTEGER NOT NULL,
    sentence_start INTEGER NOT NULL,
    sentence_end INTEGER NOT NULL,
    holder_start INTEGER NOT NULL,
    holder_end INTEGER NOT NULL,
    holder_sighting INTEGER REFERENCES sightings ON DELETE SET NULL,
    holder_label TEXT NOT NULL,
    holder_topic TEXT,  -- equal for variants of a label; NULL for a named person
    target_start INTEGER NOT NULL,
    target_end INTEGER NOT NULL,
    target_sighting INTEGER REFERENCES sightings ON DELETE SET NULL,
    target_label TEXT NOT NULL,
    target_topic TEXT,
    statement INTEGER,  -- the number of the holder's statement that expresses it
    reported_in INTEGER,  -- the number of someone else's statement that reports it
    dismissed INTEGER NOT NULL DEFAULT 0,  -- with its statement
    original INTEGER
);
CREATE INDEX opinions_by_article ON opinions (article);
CREATE INDEX opinions_by_holder ON opinions (holder_sighting);
CREATE INDEX opinions_by_target ON opinions (target_sighting);
CREATE INDEX opinions_by_holder_topic ON opinions (holder_topic);
CREATE INDEX opinions_by_target_topic ON opinions (target_topic);

-- A summary of each person's sightings, refreshed whenever they change.
CREATE TABLE people (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    aliases TEXT NOT NULL,  -- JSON
    descriptions TEXT NOT NULL,  -- JSON
    pronoun TEXT,
    articles INTEGER NOT NULL,
    statements INTEGER NOT NULL,  -- a reprinted one counts once
    dismissed INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX people_by_statements ON people (statements DESC, articles DESC, name);

CREATE TABLE person_names (
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    folded TEXT NOT NULL,  -- lower case, without accents or punctuation
    usual INTEGER NOT NULL,  -- 0 for a name that the articles seldom use
    PRIMARY KEY (person, folded)
) WITHOUT ROWID;
CREATE INDEX person_names_by_name ON person_names (folded, usual);

-- Where an id that was merged away now leads, perhaps to another row here.
CREATE TABLE redirects (old TEXT PRIMARY KEY, new TEXT NOT NULL) WITHOUT ROWID;

-- The person whom the model came closest to joining with this one.
CREATE TABLE rivals (
    person TEXT PRIMARY KEY,
    sighting INTEGER NOT NULL REFERENCES sightings ON DELETE CASCADE,
    probability REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX rivals_by_sighting ON rivals (sighting);

-- Work that a stopped run leaves to the next.
CREATE TABLE pending_blocks (block TEXT PRIMARY KEY, afresh INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE pending_stories (story TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE pending_people (person TEXT PRIMARY KEY) WITHOUT ROWID;

-- `filters` is JSON: a list of sets of filters, all of which must hold.
CREATE TABLE subsets (name TEXT PRIMARY KEY, filters TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,  -- a person's id, a statement's id or an outlet
    value TEXT,  -- the other person, the new name or the new outlet
    summary TEXT NOT NULL,
    undone TEXT  -- when
);
CREATE INDEX corrections_by_subject ON corrections (subject);

-- The places in the text that a correction is about, so that it outlives the analysis.
CREATE TABLE anchors (
    correction INTEGER NOT NULL REFERENCES corrections,
    role TEXT NOT NULL CHECK (role IN ('mention', 'statement', 'speaker')),
    article INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    person TEXT,  -- whose mention it is from now on
    was TEXT
);
CREATE INDEX anchors_by_correction ON anchors (correction);
CREATE INDEX anchors_by_article ON anchors (article);

CREATE TABLE codes (
    person TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (person, field)
) WITHOUT ROWID;

CREATE TABLE judgements (
    statement TEXT NOT NULL,
    speaker TEXT NOT NULL,
    correct INTEGER NOT NULL,
    time TEXT NOT NULL,
    PRIMARY KEY (statement, speaker)
) WITHOUT ROWID;
