-- What stands once the corrections are applied. Every listing, count, export and page reads these.
-- A row is one printing. Printings that share `original` count as one, and have one speaker.
-- Rarely wanted columns are subqueries, since SQLite would run a LEFT JOIN even for a count.

CREATE VIEW standing_people AS SELECT * FROM people WHERE NOT dismissed;

CREATE VIEW standing_sightings AS
SELECT i.sighting AS key, i.article, g.chain, g.start, g.end, g.name, g.pronoun, i.person,
    g.confidence, i.settled
FROM identities i JOIN found_sightings g ON g.key = i.sighting
WHERE i.person IS NOT NULL AND i.dismissed = 0;

-- Only who is named in which article, which one index holds.
CREATE VIEW standing_namings AS
SELECT article, person FROM identities WHERE person IS NOT NULL AND dismissed = 0;

CREATE VIEW standing_statements AS SELECT * FROM statements WHERE dismissed = 0;

CREATE VIEW standing_opinions AS
SELECT o.key, o.id, o.article, t.original, t.polarity, t.correction,
    iif(t.correction, 1.0, round(o.confidence, 2)) AS confidence,
    o.start, o.end, o.sentence_start, o.sentence_end,
    o.holder_start, o.holder_end, o.target_start, o.target_end, t.holder_id, t.target_id,
    CASE WHEN t.holder_id = 'topic:' || o.holder_topic THEN o.holder_label
         WHEN t.holder_id GLOB 'topic:*' THEN substr(t.holder_id, 7)
         ELSE (SELECT name FROM people WHERE id = t.holder_id) END AS holder,
    CASE WHEN t.target_id = 'topic:' || o.target_topic THEN o.target_label
         WHEN t.target_id GLOB 'topic:*' THEN substr(t.target_id, 7)
         ELSE (SELECT name FROM people WHERE id = t.target_id) END AS target,
    (SELECT key FROM standing_statements WHERE article = o.article AND number = o.statement)
        AS statement,
    -- Hearsay stays hearsay when the statement that reports it is dismissed.
    (SELECT key FROM found_statements WHERE article = o.article AND number = o.reported_in)
        AS reported_in,
    (SELECT source FROM standing_statements WHERE article = o.article AND number = o.reported_in)
        AS reported_by
FROM found_opinions o JOIN stances t ON t.opinion = o.key;

-- All that was found, with the corrections applied and whatever was dismissed marked as such.

CREATE VIEW sightings AS
SELECT g.key, g.article, g.chain, g.start, g.end, g.name, g.pronoun, g.confidence, g.exemplar,
    i.cluster, i.held, i.settled, i.part, i.person
FROM identities i JOIN found_sightings g ON g.key = i.sighting;

CREATE VIEW statements AS
SELECT s.key, s.id, s.article, s.number, t.original, s.start, s.end, s.content, s.words,
    s.source_start, s.source_end, s.cue_start, s.cue_end, s.denial_start, s.denial_end,
    s.sentence_start, s.sentence_end, s.kind, s.polarity, s.parent, s.chain,
    s.model_speaker, s.model_confidence, s.basis, s.parent IS NOT NULL AS hearsay,
    t.correction, t.dismissed, t.person, t.source_type,
    coalesce(t.sighting, (SELECT sighting FROM identities WHERE person = t.person)) AS sighting,
    (SELECT name FROM people WHERE id = t.person) AS speaker,
    iif(t.person IS NULL, NULL, iif(t.correction, 1.0, round(s.model_confidence, 2))) AS confidence,
    -- A name that the model was too unsure of, or that the user rejected, must not show here.
    CASE WHEN t.person IS NOT NULL THEN (SELECT name FROM people WHERE id = t.person)
         WHEN t.correction IS NULL AND (t.sighting IS NOT NULL OR NOT EXISTS (
             SELECT 1 FROM found_sightings WHERE article = s.article AND chain = s.chain))
         THEN (SELECT label FROM chains WHERE article = s.article AND chain = s.chain) END AS source
FROM found_statements s JOIN attributions t ON t.statement = s.key;

CREATE VIEW opinions AS
SELECT o.key, o.id, o.article, coalesce(t.original, o.original) AS original,
    coalesce(t.polarity, o.polarity) AS polarity, o.confidence, t.opinion IS NULL AS dismissed,
    o.start, o.end, o.sentence_start, o.sentence_end, o.statement, o.reported_in,
    o.holder_start, o.holder_end, o.holder_label, o.target_start, o.target_end, o.target_label,
    iif(t.holder_id GLOB 'topic:*', substr(t.holder_id, 7), NULL) AS holder_topic,
    iif(t.target_id GLOB 'topic:*', substr(t.target_id, 7), NULL) AS target_topic,
    coalesce(
        (SELECT sighting FROM identities WHERE sighting = o.holder_sighting AND person = t.holder_id),
        (SELECT sighting FROM identities WHERE person = t.holder_id)) AS holder_sighting,
    coalesce(
        (SELECT sighting FROM identities WHERE sighting = o.target_sighting AND person = t.target_id),
        (SELECT sighting FROM identities WHERE person = t.target_id)) AS target_sighting
FROM found_opinions o LEFT JOIN stances t ON t.opinion = o.key;

-- The entries in force. Whoever was made by a split that has been undone is nobody.

CREATE VIEW anchors_in_force AS
SELECT n.*, c.kind, c.value FROM anchors n JOIN corrections c ON c.id = n.correction
WHERE c.undone IS NULL AND n.sighting IS NOT NULL AND n.part NOT IN (
    SELECT value FROM corrections WHERE kind = 'split' AND undone IS NOT NULL AND value IS NOT NULL);

CREATE VIEW assignments_in_force AS
SELECT about, subject, field, v.value, article, max(coalesce(correction, 0)) AS correction
FROM (SELECT * FROM assignments WHERE NOT EXISTS (
    SELECT 1 FROM corrections WHERE id = correction AND undone IS NOT NULL)) v
GROUP BY about, subject, field;
