-- The full-text indexes.

CREATE VIRTUAL TABLE text_index USING fts5 (
    text, content = texts, content_rowid = article, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE TRIGGER text_added AFTER INSERT ON texts BEGIN
    INSERT INTO text_index (rowid, text) VALUES (new.article, new.text);
END;
CREATE TRIGGER text_removed AFTER DELETE ON texts BEGIN
    INSERT INTO text_index (text_index, rowid, text) VALUES ('delete', old.article, old.text);
END;

CREATE VIRTUAL TABLE statement_index USING fts5 (
    words, content = statements, content_rowid = key,
    tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER statement_added AFTER INSERT ON statements BEGIN
    INSERT INTO statement_index (rowid, words) VALUES (new.key, new.words);
END;
CREATE TRIGGER statement_removed AFTER DELETE ON statements BEGIN
    INSERT INTO statement_index (statement_index, rowid, words)
    VALUES ('delete', old.key, old.words);
END;
