-- A history of format version 1. Every later release must read it.
BEGIN TRANSACTION;
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    problem TEXT NOT NULL,
    topic TEXT NOT NULL,
    numbers TEXT NOT NULL,
    part TEXT NOT NULL,
    tries INTEGER NOT NULL,
    hinted INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    mistake TEXT,
    advice TEXT NOT NULL
);
INSERT INTO "attempts" VALUES(1,'2026-12-30 07:24:41','two-equal-normal','two-candidate','R = 102, sigma = 7/2','m',1,0,'mistake','ignored-selection','Each score is unbiased, but the lower of the two is not: choosing it favours a lucky error.');
INSERT INTO "attempts" VALUES(2,'2026-12-30 07:24:42','two-equal-normal','two-candidate','R = 102, sigma = 7/2','m',2,0,'correct',NULL,'');
INSERT INTO "attempts" VALUES(3,'2026-12-30 07:24:42','two-equal-normal','two-candidate','R = 102, sigma = 7/2','o',1,0,'correct',NULL,'');
INSERT INTO "attempts" VALUES(4,'2026-12-30 07:24:42','two-equal-normal','two-candidate','R = 164, sigma = 21/2','m',1,0,'mistake','ignored-selection','Each score is unbiased, but the lower of the two is not: choosing it favours a lucky error.');
INSERT INTO "attempts" VALUES(5,'2026-12-30 07:24:42','two-equal-normal','two-candidate','R = 164, sigma = 21/2','m',2,0,'blank',NULL,'');
INSERT INTO "attempts" VALUES(6,'2026-12-30 07:24:42','two-equal-normal','two-candidate','R = 164, sigma = 21/2','o',1,0,'blank',NULL,'');
INSERT INTO "attempts" VALUES(7,'2026-12-30 07:24:45','many-correlated','correlated','R = 125, tau = 9, M = 10, rho = 9/20','o',1,0,'correct',NULL,'');
COMMIT;
PRAGMA user_version = 1;
