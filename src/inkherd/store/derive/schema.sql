-- Derived from the truth, and rebuilt whenever it is missing, damaged or made on another basis.

CREATE TABLE state (
    basis TEXT NOT NULL,  -- the collection, layout and term keys that it was made from
    caught_up INTEGER NOT NULL,  -- the truth's revision
    epoch TEXT NOT NULL,
    revision INTEGER NOT NULL
);

CREATE TABLE document (  -- one row for each page that is or was stored
    id INTEGER PRIMARY KEY,
    domain TEXT NOT NULL,
    revision INTEGER NOT NULL,
    page_revision INTEGER NOT NULL,
    site TEXT,
    language TEXT,
    topics TEXT,
    reason TEXT,  -- why the page has no document
    dropped TEXT,  -- JSON: the numbers of the lines that its site repeats
    duplicate_of INTEGER,
    characters INTEGER NOT NULL DEFAULT 0,
    lines BLOB,
    signature BLOB
);
CREATE INDEX document_by_domain ON document (domain);
CREATE INDEX document_by_revision ON document (revision);

CREATE TABLE site (
    url TEXT NOT NULL,
    language TEXT NOT NULL,
    domain TEXT NOT NULL,
    facts TEXT NOT NULL,  -- JSON
    PRIMARY KEY (domain, url, language)
);
