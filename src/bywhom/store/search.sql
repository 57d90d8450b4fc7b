-- The full-text indexes. They hold words as written; a query lists the inflections that it wants.
-- Each vocabulary table lists the words of its index, to tell which ones a prefix matched.

CREATE VIRTUAL TABLE text_index USING fts5 (
    text, content = texts, content_rowid = article, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE text_vocabulary USING fts5vocab (text_index, row);
CREATE TRIGGER text_added AFTER INSERT ON texts BEGIN
    INSERT INTO text_index (rowid, text) VALUES (new.article, new.text);
END;
CREATE TRIGGER text_removed AFTER DELETE ON texts BEGIN
    INSERT INTO text_index (text_index, rowid, text) VALUES ('delete', old.article, old.text);
END;

CREATE VIRTUAL TABLE title_index USING fts5 (
    title, content = articles, content_rowid = key, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE title_vocabulary USING fts5vocab (title_index, row);
CREATE TRIGGER title_added AFTER INSERT ON articles BEGIN
    INSERT INTO title_index (rowid, title) VALUES (new.key, new.title);
END;
CREATE TRIGGER title_changed AFTER UPDATE OF title ON articles BEGIN
    INSERT INTO title_index (title_index, rowid, title) VALUES ('delete', old.key, old.title);
    INSERT INTO title_index (rowid, title) VALUES (new.key, new.title);
END;
CREATE TRIGGER title_removed AFTER DELETE ON articles BEGIN
    INSERT INTO title_index (title_index, rowid, title) VALUES ('delete', old.key, old.title);
END;

CREATE VIRTUAL TABLE statement_index USING fts5 (
    words, content = found_statements, content_rowid = key,
    tokenize = 'unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE statement_vocabulary USING fts5vocab (statement_index, row);
CREATE TRIGGER statement_added AFTER INSERT ON found_statements BEGIN
    INSERT INTO statement_index (rowid, words) VALUES (new.key, new.words);
END;
CREATE TRIGGER statement_removed AFTER DELETE ON found_statements BEGIN
    INSERT INTO statement_index (statement_index, rowid, words)
    VALUES ('delete', old.key, old.words);
END;
