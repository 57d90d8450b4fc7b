-- Format 2. docs/library.md explains it. `key` columns are internal; `id` columns are for users.
-- Offsets count code points from 0, and an end is exclusive.

CREATE TABLE model_sets (
    key INTEGER PRIMARY KEY,
    versions TEXT NOT NULL UNIQUE  -- JSON: bywhom, the parser, and a digest of each model
);

CREATE TABLE articles (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    given_id TEXT,  -- the input's own, which another article may have too
    digest TEXT,  -- of the text
    fingerprint TEXT NOT NULL,  -- of the whole record as it was first read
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
    reader TEXT,  -- a digest of the code that read it
    story TEXT,  -- the id of its first printing; NULL until reprints have been looked for
    status TEXT NOT NULL CHECK (status IN ('waiting', 'analysed', 'not English', 'failed')),
    problem TEXT,
    model_set INTEGER REFERENCES model_sets
);
CREATE INDEX articles_by_fingerprint ON articles (fingerprint);
CREATE INDEX articles_by_story ON articles (story);
CREATE INDEX articles_by_status ON articles (status);

CREATE TABLE texts (
    article INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    given_mentions TEXT NOT NULL,  -- JSON spans
    text TEXT NOT NULL
);

-- The texts that an article had before. Nothing counts them.
CREATE TABLE superseded (
    article INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    time TEXT NOT NULL,
    digest TEXT NOT NULL,
    title TEXT,
    date TEXT,
    file TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX superseded_by_article ON superseded (article);

CREATE TABLE reprint_keys (
    hash INTEGER NOT NULL,
    article INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    PRIMARY KEY (article, hash)
) WITHOUT ROWID;
CREATE INDEX reprint_keys_by_hash ON reprint_keys (hash, article);

-- THE MODELS' RESULTS. No correction writes to these tables.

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
    personhood INTEGER,  -- of a name: the percentage chance that it is a person's
    PRIMARY KEY (article, start, end)
) WITHOUT ROWID;

-- One named person in one article.
CREATE TABLE found_sightings (
    key INTEGER PRIMARY KEY,
    article INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    chain INTEGER NOT NULL,
    start INTEGER NOT NULL,  -- of the first mention by name
    end INTEGER NOT NULL,
    name TEXT NOT NULL,
    pronoun TEXT,
    block TEXT NOT NULL,
    cluster TEXT,  -- the id of the person, as the linker sees them; NULL until it has looked
    confidence REAL,
    exemplar INTEGER NOT NULL DEFAULT 0,  -- stands for the person when more articles are added
    profile BLOB NOT NULL,  -- for the namesake model
    UNIQUE (article, chain)
);
CREATE INDEX sightings_by_block ON found_sightings (block, cluster, exemplar);
CREATE INDEX sightings_in_doubt ON found_sightings (confidence) WHERE confidence < 0.85;
CREATE INDEX sightings_by_cluster ON found_sightings (cluster);

CREATE TABLE descriptions (
    sighting INTEGER NOT NULL REFERENCES found_sightings ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    words TEXT NOT NULL,
    head TEXT NOT NULL,
    PRIMARY KEY (sighting, start, end)
) WITHOUT ROWID;

-- The role, organisation or party that an article gives a person, and the words that show it.
CREATE TABLE found_capacities (
    sighting INTEGER NOT NULL REFERENCES found_sightings ON DELETE CASCADE,
    field TEXT NOT NULL,
    words TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    confidence REAL NOT NULL,
    PRIMARY KEY (sighting, field)
) WITHOUT ROWID;

CREATE TABLE found_statements (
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
    model_speaker TEXT,
    model_confidence REAL,
    basis TEXT NOT NULL,
    original INTEGER,  -- the key of its first printing, which is often its own
    words TEXT NOT NULL,
    UNIQUE (article, number)
);
CREATE INDEX statements_by_id ON found_statements (id);
CREATE INDEX statements_in_doubt ON found_statements (article, model_confidence)
    WHERE model_confidence < 0.85;  -- as in review.py
CREATE INDEX statements_reprinted ON found_statements (original) WHERE original != key;

CREATE TABLE found_opinions (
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
    holder_sighting INTEGER REFERENCES found_sightings ON DELETE SET NULL,
    holder_label TEXT NOT NULL,
    holder_topic TEXT,  -- equal for variants of a label; NULL for a named person
    target_start INTEGER NOT NULL,
    target_end INTEGER NOT NULL,
    target_sighting INTEGER REFERENCES found_sightings ON DELETE SET NULL,
    target_label TEXT NOT NULL,
    target_topic TEXT,
    statement INTEGER,  -- the number of the holder's statement that expresses it
    reported_in INTEGER,  -- the number of someone else's statement that reports it
    original INTEGER
);
CREATE INDEX opinions_by_id ON found_opinions (id);
CREATE INDEX opinions_by_statement ON found_opinions (article, statement);
CREATE INDEX opinions_by_holder ON found_opinions (holder_sighting);
CREATE INDEX opinions_by_target ON found_opinions (target_sighting);
CREATE INDEX opinions_reprinted ON found_opinions (original) WHERE original != key;

-- Where an earlier analysis had something with an id, which goes to whatever is found there next.
CREATE TABLE former_places (
    article INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('sighting', 'statement', 'opinion')),
    id TEXT NOT NULL,
    start INTEGER NOT NULL,  -- of a name, a statement's content or an opinion's target
    end INTEGER NOT NULL,
    source_start INTEGER  -- of a statement's source or an opinion's holder
);
CREATE INDEX former_places_by_article ON former_places (article);

-- The clusters that the linker has joined to others.
CREATE TABLE joined_clusters (old TEXT PRIMARY KEY, new TEXT NOT NULL) WITHOUT ROWID;

-- The sighting that the linker came closest to joining with this cluster.
CREATE TABLE rivals (
    person TEXT PRIMARY KEY,
    sighting INTEGER NOT NULL REFERENCES found_sightings ON DELETE CASCADE,
    probability REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX rivals_by_sighting ON rivals (sighting);

-- For a newcomer to a cluster that the user has divided: whom it is most like, if anybody.
CREATE TABLE likenesses (
    sighting INTEGER PRIMARY KEY REFERENCES found_sightings ON DELETE CASCADE,
    nearest INTEGER REFERENCES found_sightings ON DELETE CASCADE
);
CREATE INDEX likenesses_by_nearest ON likenesses (nearest);

-- THE USER'S ENTRIES.

CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,  -- a person's id, a statement's id or an outlet
    value TEXT,  -- the other person, the new name or the new outlet
    summary TEXT NOT NULL,
    undone TEXT  -- when
);
CREATE INDEX corrections_by_kind ON corrections (kind, value);

-- The mentions whose person a correction settles, by their place in the text.
CREATE TABLE anchors (
    correction INTEGER NOT NULL REFERENCES corrections,
    part TEXT NOT NULL,  -- the id of the person, before any merging
    article INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    sighting INTEGER,  -- the one that is there now, if any
    cluster TEXT  -- where the linker had it when the correction was made
);
CREATE INDEX anchors_by_correction ON anchors (correction, part, sighting);
CREATE INDEX anchors_by_article ON anchors (article);
CREATE INDEX anchors_by_sighting ON anchors (sighting, correction);

-- The values that a correction sets. For each subject and field, the latest in force holds.
CREATE TABLE assignments (
    correction INTEGER REFERENCES corrections,  -- NULL for the codes of a format 1 archive
    about TEXT NOT NULL,  -- person, outlet, statement, opinion, capacity or spelling
    subject TEXT NOT NULL,  -- its id
    field TEXT NOT NULL,
    value TEXT,
    article INTEGER REFERENCES articles ON DELETE CASCADE  -- if it goes when an article does
);
CREATE INDEX assignments_by_subject ON assignments (about, subject, field);
CREATE INDEX assignments_by_correction ON assignments (correction);
CREATE INDEX assignments_by_article ON assignments (article);

CREATE TABLE judgements (
    item TEXT NOT NULL,  -- the id of a statement or an opinion, or a place in an article
    claim TEXT NOT NULL,  -- what the model said of it
    coder TEXT NOT NULL,
    correct INTEGER NOT NULL,
    time TEXT NOT NULL,
    sample TEXT,  -- how it was drawn
    article INTEGER REFERENCES articles ON DELETE CASCADE,  -- for a place
    PRIMARY KEY (item, claim, coder)
) WITHOUT ROWID;

-- `filters` is JSON: a list of sets of filters, all of which must hold.
CREATE TABLE subsets (name TEXT PRIMARY KEY, filters TEXT NOT NULL) WITHOUT ROWID;

-- THE PROJECTION: a function of the results and the entries, written only by projection.py.

CREATE TABLE identities (
    sighting INTEGER PRIMARY KEY REFERENCES found_sightings ON DELETE CASCADE,
    article INTEGER NOT NULL,
    cluster TEXT,
    held TEXT,  -- the part that a correction puts it in
    settled INTEGER NOT NULL,  -- the user has said whose this very mention is
    part TEXT,
    person TEXT,
    dismissed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX identities_by_person ON identities (person, dismissed, article);
CREATE INDEX identities_by_article ON identities (article, dismissed, person);
CREATE INDEX identities_by_cluster ON identities (cluster, held);
CREATE INDEX identities_corrected ON identities (cluster)
    WHERE held IS NOT NULL OR part != cluster OR person != cluster OR dismissed;

CREATE TABLE attributions (
    statement INTEGER PRIMARY KEY REFERENCES found_statements ON DELETE CASCADE,
    sighting INTEGER,  -- of the speaker, in this article
    person TEXT,
    source_type TEXT NOT NULL,
    correction INTEGER,  -- the one that reassigned or dismissed it
    dismissed INTEGER NOT NULL,
    original INTEGER NOT NULL  -- the key of its first printing with this speaker
);
CREATE INDEX attributions_by_person ON attributions (person, dismissed, original);
CREATE INDEX attributions_by_sighting ON attributions (sighting);

-- The speech that each article reports, by source. A statement with several printings has a row of
-- its own in each, so that a group has sum(unique_statements) + count(DISTINCT original).
CREATE TABLE speaker_totals (
    article INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    person TEXT,
    source_type TEXT NOT NULL,
    original INTEGER,
    unique_statements INTEGER NOT NULL,
    words INTEGER NOT NULL
);
CREATE INDEX speaker_totals_by_article
    ON speaker_totals (article, person, source_type, original, unique_statements, words);
CREATE INDEX speaker_totals_by_person ON speaker_totals (person);

-- Only the opinions that stand have a row.
CREATE TABLE stances (
    opinion INTEGER PRIMARY KEY REFERENCES found_opinions ON DELETE CASCADE,
    holder_id TEXT NOT NULL,  -- a person's id, or 'topic:' and a label's key
    target_id TEXT NOT NULL,
    polarity TEXT NOT NULL,
    correction INTEGER,
    original INTEGER NOT NULL
);
CREATE INDEX stances_by_holder ON stances (holder_id, target_id);
CREATE INDEX stances_by_target ON stances (target_id);
CREATE TRIGGER stance_added AFTER INSERT ON stances BEGIN
    INSERT INTO pending_pairs VALUES (new.holder_id, new.target_id);
END;
CREATE TRIGGER stance_removed AFTER DELETE ON stances BEGIN
    INSERT INTO pending_pairs VALUES (old.holder_id, old.target_id);
END;

-- The opinions of each holder about each target, as a listing with no filter counts them.
CREATE TABLE pair_totals (
    target_id TEXT NOT NULL,
    holder_id TEXT NOT NULL,
    opinions INTEGER NOT NULL,
    confidence REAL NOT NULL,  -- their sum
    PRIMARY KEY (target_id, holder_id)
) WITHOUT ROWID;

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

-- Where an id that was merged away now leads.
CREATE TABLE redirects (old TEXT PRIMARY KEY, new TEXT NOT NULL) WITHOUT ROWID;

-- The people whom a correction says are different, each pair both ways round.
CREATE TABLE apart (
    person TEXT NOT NULL,
    other TEXT NOT NULL,
    correction INTEGER NOT NULL,
    PRIMARY KEY (person, other, correction)
) WITHOUT ROWID;

CREATE TABLE codes (
    person TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (person, field)
) WITHOUT ROWID;

CREATE TABLE outlet_codes (
    outlet TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (outlet, field)
) WITHOUT ROWID;

CREATE TABLE capacities (
    person TEXT NOT NULL,
    field TEXT NOT NULL,  -- role, organisation or party
    article INTEGER NOT NULL,
    words TEXT NOT NULL,  -- as the article or the correction has it
    key TEXT NOT NULL,  -- equal for its spellings
    value TEXT,  -- the one spelling that is shown
    start INTEGER,  -- of the evidence; NULL for a correction
    end INTEGER,
    confidence REAL NOT NULL,
    since TEXT,  -- from this date on, it is the nearest to an article that gives no value
    PRIMARY KEY (person, field, article)
) WITHOUT ROWID;
CREATE INDEX capacities_by_date ON capacities (person, field, since, value) WHERE since IS NOT NULL;
CREATE INDEX capacities_by_spelling ON capacities (field, key, words, value);

-- WORK that a stopped run leaves to the next.

CREATE TABLE pending_blocks (block TEXT PRIMARY KEY, afresh INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE pending_stories (story TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE pending_people (person TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE pending_sightings (key INTEGER PRIMARY KEY);
CREATE TABLE pending_statements (key INTEGER PRIMARY KEY);
CREATE TABLE pending_opinions (key INTEGER PRIMARY KEY);
CREATE TABLE pending_pairs (holder_id TEXT, target_id TEXT);
CREATE TABLE pending_removals (id TEXT PRIMARY KEY) WITHOUT ROWID;

-- For each file, the records that did not become articles when it was last added.
CREATE TABLE readings (
    file TEXT PRIMARY KEY,  -- a digest of its name
    unreadable INTEGER NOT NULL,
    without_text INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
