/** Step N takes the database from `user_version` N to N + 1. A released step never changes. */
export const MIGRATIONS: readonly string[] = [
  `
  -- The journal. Four sources can call a turn corrected; the user's own mark wins.
  CREATE TABLE turns (
    session TEXT NOT NULL, turn INTEGER NOT NULL, cwd TEXT NOT NULL, endedAt INTEGER NOT NULL,
    messy INTEGER NOT NULL, steered INTEGER NOT NULL, tokens INTEGER NOT NULL, usd REAL,
    detected INTEGER, judged INTEGER, thumbed INTEGER, marked INTEGER,
    corrected INTEGER GENERATED ALWAYS AS (coalesce(marked, thumbed, judged, detected)),
    PRIMARY KEY (session, turn)
  ) WITHOUT ROWID;
  CREATE INDEX turnsByTime ON turns (endedAt);

  -- The directives that a turn's mistake fell under.
  CREATE TABLE mistakes (
    directive TEXT NOT NULL, session TEXT NOT NULL, turn INTEGER NOT NULL, endedAt INTEGER NOT NULL,
    PRIMARY KEY (session, turn, directive)
  ) WITHOUT ROWID;
  CREATE INDEX mistakesByTime ON mistakes (directive, endedAt);

  CREATE TABLE steering (session TEXT PRIMARY KEY, frozen TEXT NOT NULL);

  -- Who held what, and when. held is 0 if a hold-back test withheld it, 1 in the steering, 2 in a message.
  CREATE TABLE holdings (
    directive TEXT NOT NULL, session TEXT NOT NULL, held INTEGER NOT NULL,
    since INTEGER NOT NULL, until INTEGER, frozenAt INTEGER NOT NULL, family TEXT NOT NULL, test INTEGER,
    PRIMARY KEY (directive, session)
  ) WITHOUT ROWID;
  CREATE INDEX holdingsByAge ON holdings (directive, frozenAt);

  CREATE TABLE queue (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, session TEXT NOT NULL, turn INTEGER NOT NULL,
    cwd TEXT NOT NULL, provider TEXT NOT NULL, model TEXT NOT NULL, note TEXT NOT NULL,
    queuedAt INTEGER NOT NULL, dueAt INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    UNIQUE (kind, session, turn)
  );

  CREATE TABLE claims (
    key TEXT PRIMARY KEY, pid INTEGER NOT NULL, host TEXT NOT NULL, expiresAt INTEGER NOT NULL, data TEXT NOT NULL
  );

  CREATE TABLE forgotten (kind TEXT NOT NULL, key TEXT NOT NULL, at INTEGER NOT NULL, PRIMARY KEY (kind, key));

  CREATE TABLE marks (key TEXT PRIMARY KEY, value TEXT NOT NULL);

  -- Indexes of files, each rebuilt from its file when the stamp no longer matches.
  CREATE TABLE scannedLogs (folder TEXT PRIMARY KEY, stamp TEXT NOT NULL, outcome TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE usageDays (day TEXT PRIMARY KEY, stamp TEXT NOT NULL, digest TEXT NOT NULL, items TEXT NOT NULL);
  CREATE TABLE reportFolders (session TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE reports (
    session TEXT NOT NULL, turn INTEGER NOT NULL, time INTEGER NOT NULL,
    PRIMARY KEY (session, turn)
  ) WITHOUT ROWID;
  CREATE INDEX reportsByTime ON reports (time);
  `,
  `
  CREATE INDEX holdingsBySession ON holdings (session);

  -- Why the turn's automatic analysis was not made.
  ALTER TABLE turns ADD COLUMN skipped TEXT;

  -- The user's words against a turn that its own log does not hold.
  CREATE TABLE notes (
    session TEXT NOT NULL, turn INTEGER NOT NULL, voice TEXT NOT NULL, text TEXT NOT NULL, source TEXT NOT NULL,
    PRIMARY KEY (session, turn, voice)
  );

  -- What each cleared report had added to the pattern counts.
  CREATE TABLE clearedReports (
    session TEXT NOT NULL, turn INTEGER NOT NULL, share TEXT NOT NULL, PRIMARY KEY (session, turn)
  );
  -- How often the plugin has seen the harness do each thing that a feature needs.
  CREATE TABLE sightings (
    profile TEXT NOT NULL, version TEXT NOT NULL, sight TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (profile, sight)
  ) WITHOUT ROWID;

  -- Listening: the messages that wait for it, and the hashes by which a script's task is known.
  CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, sessionId TEXT NOT NULL, turn INTEGER NOT NULL, cwd TEXT NOT NULL,
    saidAt INTEGER NOT NULL, provider TEXT NOT NULL, model TEXT NOT NULL, text TEXT NOT NULL,
    repliesTo INTEGER NOT NULL, correction INTEGER NOT NULL, cued INTEGER NOT NULL,
    dueAt INTEGER, tries INTEGER NOT NULL, failure TEXT NOT NULL, neededUsd REAL
  );
  CREATE TABLE openings (sessionId TEXT PRIMARY KEY, cwd TEXT NOT NULL, saidAt INTEGER NOT NULL, hash TEXT NOT NULL);
  CREATE INDEX openingsByHash ON openings (hash);

  CREATE TABLE heard (key TEXT PRIMARY KEY) WITHOUT ROWID;

  CREATE TABLE tellings (
    id INTEGER PRIMARY KEY, directive TEXT, item TEXT, sessionId TEXT NOT NULL, turn INTEGER NOT NULL,
    cwd TEXT NOT NULL, saidAt INTEGER NOT NULL, repliesTo INTEGER NOT NULL, correction INTEGER NOT NULL,
    quote TEXT NOT NULL, text TEXT NOT NULL, agent TEXT NOT NULL, runId TEXT NOT NULL
  );
  CREATE INDEX tellingsByDirective ON tellings (directive);
  CREATE INDEX tellingsByItem ON tellings (item);
  CREATE INDEX tellingsBySession ON tellings (sessionId);

  CREATE TABLE inbox (id INTEGER PRIMARY KEY AUTOINCREMENT, open INTEGER NOT NULL, data TEXT NOT NULL);

  -- The history. An edit holds one directive before and after a change.
  CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL, cause TEXT NOT NULL, undone INTEGER NOT NULL
  );
  CREATE TABLE edits (change INTEGER NOT NULL, directive TEXT NOT NULL, status TEXT NOT NULL, data TEXT NOT NULL);
  CREATE INDEX editsByChange ON edits (change);
  CREATE INDEX editsByDirective ON edits (directive);

  CREATE TABLE undistilled (
    id INTEGER PRIMARY KEY AUTOINCREMENT, sessionId TEXT NOT NULL, turn INTEGER NOT NULL, UNIQUE (sessionId, turn)
  );

  -- Checks: the turns that they saw, each one's matches in a turn, its counts from past logs, and the
  -- wordings for which the model is not to propose one.
  CREATE TABLE checkedTurns (session TEXT NOT NULL, turn INTEGER NOT NULL, PRIMARY KEY (session, turn)) WITHOUT ROWID;
  CREATE TABLE checkMatches (
    directive TEXT NOT NULL, session TEXT NOT NULL, turn INTEGER NOT NULL, at INTEGER NOT NULL,
    reminders INTEGER NOT NULL, overrides INTEGER NOT NULL, broken INTEGER NOT NULL,
    UNIQUE (directive, session, turn)
  );
  CREATE INDEX checkMatchesBySession ON checkMatches (session, turn);
  CREATE TABLE checkReplays (directive TEXT PRIMARY KEY, setAt INTEGER NOT NULL, counts TEXT NOT NULL);
  CREATE TABLE checkWordings (directive TEXT NOT NULL, wording TEXT NOT NULL, PRIMARY KEY (directive, wording)) WITHOUT ROWID;
  `,
  `
  -- What the checks know of each conversation's running turn, so that any process can go on with it.
  CREATE TABLE watches (session TEXT PRIMARY KEY, turn INTEGER NOT NULL, data TEXT NOT NULL);
  INSERT INTO watches SELECT session, max(turn), '{}' FROM turns GROUP BY session;
  CREATE INDEX checkMatchesByTime ON checkMatches (at);

  -- A directive can leave a conversation and come back, so it has a holding for each spell.
  ALTER TABLE holdings RENAME TO oldHoldings;
  CREATE TABLE holdings (
    directive TEXT NOT NULL, session TEXT NOT NULL, held INTEGER NOT NULL,
    since INTEGER NOT NULL, until INTEGER, frozenAt INTEGER NOT NULL, family TEXT NOT NULL, test INTEGER,
    PRIMARY KEY (directive, session, since)
  ) WITHOUT ROWID;
  INSERT INTO holdings SELECT * FROM oldHoldings;
  DROP TABLE oldHoldings;
  CREATE INDEX holdingsByAge ON holdings (directive, frozenAt);
  CREATE INDEX holdingsBySession ON holdings (session);

  -- Compactions were not recorded, so one is assumed: what an agent had from messages is told again, once.
  UPDATE steering SET frozen = json_set(json_remove(frozen, '$.remembered'),
    '$.cwd', '',
    '$.began', json((SELECT json_group_array(json_object('id', value ->> 'id', 'text', value ->> 'text')) FROM
      (SELECT value FROM json_each(frozen, '$.held') UNION ALL SELECT value FROM json_each(frozen, '$.remembered')))),
    '$.told', json_insert(
      (SELECT json_group_array(json_object('kind', 'noted', 'id', value ->> 'id', 'text', value ->> 'text', 'turn', 0, 'step', 0))
        FROM json_each(frozen, '$.remembered') WHERE value ->> 'sent'),
      '$[#]', json_object('kind', 'compaction', 'turn', coalesce((SELECT turn FROM watches WHERE session = steering.session), 0))));

  ALTER TABLE queue ADD COLUMN neededUsd REAL;
  UPDATE queue SET neededUsd = (SELECT job.value ->> 1 FROM marks, json_each(marks.value) job
    WHERE marks.key = 'heldJobs' AND job.value ->> 0 = queue.id);
  DELETE FROM marks WHERE key = 'heldJobs';

  ALTER TABLE messages ADD COLUMN agent TEXT NOT NULL DEFAULT 'dsh';

  UPDATE inbox SET data = json_set(data, '$.reason', 'risky') WHERE data ->> 'reason' = 'held';

  ALTER TABLE messages ADD COLUMN branch TEXT NOT NULL DEFAULT '';
  ALTER TABLE messages ADD COLUMN lastAnswer TEXT;
  ALTER TABLE messages ADD COLUMN logPath TEXT NOT NULL DEFAULT '';
  ALTER TABLE messages ADD COLUMN logTurn TEXT NOT NULL DEFAULT '';

  -- Release 1.1.0 made a directive or an inbox item global when it was said in a second workspace. The inbox asks.
  UPDATE inbox SET data = json_set(data, '$.was', data ->> 'reason', '$.reason', 'widened')
    WHERE open AND data ->> 'scope' = '' AND data ->> 'text' != ''
      AND data ->> 'reason' IN ('noticed', 'conflict', 'found', 'risky', 'scope-full')
      AND (SELECT count(DISTINCT cwd) FROM tellings WHERE item = 'n' || inbox.id) > 1;
  INSERT INTO inbox SELECT NULL, 1, json_object('reason', 'widened', 'text', '', 'scope', '', 'replaces', json('[]'),
      'at', max(at), 'keeps', json_object('id', directive, 'text', data ->> '$.after.text'))
    FROM changes JOIN edits ON change = id
    WHERE NOT undone AND status != 'removed' AND data ->> '$.after.workspace' IS NULL
      AND (cause ->> 'why' = 'second-workspace'
        OR cause ->> 'why' = 'changed-mind' AND data ->> '$.before.workspace' IS NOT NULL
        OR cause ->> 'why' IN ('kept', 'said-again', 'changed-mind') AND
          (SELECT count(DISTINCT cwd) FROM tellings WHERE directive = edits.directive AND item IS NOT NULL) > 1)
    GROUP BY directive;

  -- Judged checks: each turn that the model has yet to read, and what it found. dueAt is null while the turn runs.
  CREATE TABLE turnsToJudge (
    id INTEGER PRIMARY KEY AUTOINCREMENT, sessionId TEXT NOT NULL, turn INTEGER NOT NULL, at INTEGER NOT NULL,
    data TEXT NOT NULL, dueAt INTEGER, tries INTEGER NOT NULL DEFAULT 0, neededUsd REAL, UNIQUE (sessionId, turn)
  );
  CREATE TABLE judgements (
    id INTEGER PRIMARY KEY AUTOINCREMENT, directiveId TEXT NOT NULL, sessionId TEXT NOT NULL, turn INTEGER NOT NULL,
    at INTEGER NOT NULL, broken INTEGER NOT NULL, quote TEXT NOT NULL, why TEXT NOT NULL,
    told INTEGER NOT NULL DEFAULT 0, reply TEXT, repliedAt INTEGER, UNIQUE (sessionId, turn, directiveId)
  );
  CREATE INDEX judgementsByDirective ON judgements (directiveId, at);
  CREATE INDEX breachesByTime ON judgements (at) WHERE broken;

  -- Where each conversation of Claude Code or Codex stands, since every hook is a new process.
  CREATE TABLE hookSessions (
    session TEXT PRIMARY KEY, agent TEXT NOT NULL, turnId TEXT NOT NULL, turn INTEGER NOT NULL, running INTEGER NOT NULL,
    oneShotTurn INTEGER NOT NULL, ranAt INTEGER NOT NULL, seen TEXT NOT NULL, shown TEXT NOT NULL
  ) WITHOUT ROWID;
  `,
]
