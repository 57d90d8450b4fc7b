-- What stands once the corrections are applied. Every listing, count, export and page reads these.
-- A row is one printing. Printings that share `original` count as one.

CREATE VIEW standing_people AS SELECT * FROM people WHERE NOT dismissed;

CREATE VIEW standing_sightings AS
SELECT g.key, g.article, g.chain, g.start, g.end, g.name, g.pronoun, g.person, g.confidence
FROM sightings g JOIN standing_people p ON p.id = g.person;

CREATE VIEW standing_statements AS
SELECT s.key, s.id, s.article, s.number, s.original, s.start, s.end, s.content, s.words,
    s.source_start, s.source_end, s.cue_start, s.cue_end, s.denial_start, s.denial_end,
    s.sentence_start, s.sentence_end, s.kind, s.polarity, s.parent, s.chain, s.correction,
    s.parent IS NOT NULL AS hearsay, s.sighting, p.id AS person, p.name AS speaker,
    iif(p.id IS NULL, NULL, iif(s.correction, 1.0, round(s.model_confidence, 2))) AS confidence,
    CASE WHEN p.id IS NOT NULL THEN p.name
         WHEN s.sighting IS NOT NULL THEN c.label
         WHEN s.correction IS NULL AND NOT EXISTS (
             SELECT 1 FROM sightings WHERE article = s.article AND chain = s.chain)
         THEN c.label END AS source,
    CASE WHEN p.id IS NOT NULL THEN 'person'
         WHEN c.kind IN ('organisation', 'place') THEN 'organisation'
         WHEN c.kind IS NULL AND s.source_start IS NULL THEN 'none'
         ELSE 'unnamed' END AS source_type
FROM statements s LEFT JOIN chains c ON c.article = s.article AND c.chain = s.chain
LEFT JOIN sightings g ON g.key = s.sighting
LEFT JOIN people p ON p.id = g.person AND NOT p.dismissed
WHERE NOT s.dismissed;

CREATE VIEW standing_opinions AS
SELECT o.key, coalesce(o.id, 'o-' || o.key) AS id, o.article, o.original, o.polarity,
    round(o.confidence, 2) AS confidence, o.start, o.end, o.sentence_start, o.sentence_end,
    o.holder_start, o.holder_end, o.target_start, o.target_end,
    coalesce(p.id, 'topic:' || o.holder_topic) AS holder_id,
    coalesce(p.name, o.holder_label) AS holder,
    coalesce(q.id, 'topic:' || o.target_topic) AS target_id,
    coalesce(q.name, o.target_label) AS target,
    (SELECT key FROM statements WHERE article = o.article AND number = o.statement) AS statement,
    (SELECT key FROM standing_statements WHERE article = o.article AND number = o.reported_in)
        AS reported_in,
    (SELECT source FROM standing_statements WHERE article = o.article AND number = o.reported_in)
        AS reported_by
FROM opinions o LEFT JOIN sightings hg ON hg.key = o.holder_sighting
LEFT JOIN people p ON p.id = hg.person AND NOT p.dismissed
LEFT JOIN sightings tg ON tg.key = o.target_sighting
LEFT JOIN people q ON q.id = tg.person AND NOT q.dismissed
WHERE NOT o.dismissed AND holder_id != target_id;
