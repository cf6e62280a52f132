CREATE TABLE battles (
    id bigint NOT NULL,
    league bigint NOT NULL,
    "changedIn" bigint NOT NULL,
    "startedAt" bigint NOT NULL,
    round bigint NOT NULL,
    verdict bigint,
    reward bigint,
    "rewardGenes" bigint,
    "settledAt" bigint,
    "falseVerdict" bigint,
    status text NOT NULL,
    entrants text NOT NULL,
    owners text NOT NULL,
    seed text,
    settler text,
    disputer text,
    slashed text
);
CREATE TABLE "battlesOfBots" (
    era bigint NOT NULL,
    bot bigint NOT NULL,
    battle bigint NOT NULL,
    league bigint NOT NULL,
    owner text NOT NULL
);
CREATE TABLE "battlesOfPlayers" (
    era bigint NOT NULL,
    battle bigint NOT NULL,
    league bigint NOT NULL,
    owner text NOT NULL
);
CREATE TABLE "botRecords" (
    id bigint NOT NULL,
    board bigint NOT NULL,
    wins bigint NOT NULL,
    losses bigint NOT NULL,
    "battlesWon" bigint NOT NULL,
    "sortKey" bigint NOT NULL
);
CREATE TABLE botarena (
    version bigint NOT NULL,
    "chainId" bigint NOT NULL,
    block bigint,
    "time" bigint,
    head bigint,
    "headTime" bigint,
    "checkedAt" bigint NOT NULL,
    revision bigint NOT NULL,
    rewinds bigint NOT NULL,
    arena text NOT NULL,
    hash text
);
CREATE TABLE bots (
    id bigint NOT NULL,
    genes bigint NOT NULL,
    "bornAt" bigint NOT NULL,
    "bornIn" bigint,
    heat bigint NOT NULL,
    "readyAt" bigint NOT NULL,
    "lockedUntil" bigint NOT NULL,
    entered bigint NOT NULL,
    owner text NOT NULL
);
CREATE TABLE checkpoints (
    block bigint NOT NULL,
    "time" bigint NOT NULL,
    hash text NOT NULL,
    undo text NOT NULL
);
CREATE TABLE leagues (
    id bigint NOT NULL,
    rules text NOT NULL
);
CREATE TABLE "playerRecords" (
    board bigint NOT NULL,
    wins bigint NOT NULL,
    losses bigint NOT NULL,
    "battlesWon" bigint NOT NULL,
    "sortKey" bigint NOT NULL,
    id text NOT NULL
);
CREATE TABLE rounds (
    id bigint NOT NULL,
    randomness text NOT NULL,
    signature text NOT NULL
);
CREATE TABLE tickets (
    id bigint NOT NULL,
    league bigint NOT NULL,
    "enteredAt" bigint NOT NULL,
    "group" bigint NOT NULL,
    owner text NOT NULL,
    entrant text NOT NULL
);
CREATE TABLE tiers (
    board bigint NOT NULL,
    "sortKey" bigint NOT NULL,
    bots bigint NOT NULL
);
ALTER TABLE ONLY "battlesOfBots"
    ADD CONSTRAINT "battlesOfBots_key" PRIMARY KEY (era, bot, battle);
ALTER TABLE ONLY "battlesOfPlayers"
    ADD CONSTRAINT "battlesOfPlayers_key" PRIMARY KEY (era, owner, battle);
ALTER TABLE ONLY battles
    ADD CONSTRAINT battles_key PRIMARY KEY (id);
ALTER TABLE ONLY "botRecords"
    ADD CONSTRAINT "botRecords_key" PRIMARY KEY (id, board);
ALTER TABLE ONLY botarena
    ADD CONSTRAINT botarena_key PRIMARY KEY ("chainId");
ALTER TABLE ONLY bots
    ADD CONSTRAINT bots_key PRIMARY KEY (id);
ALTER TABLE ONLY checkpoints
    ADD CONSTRAINT checkpoints_key PRIMARY KEY (block);
ALTER TABLE ONLY leagues
    ADD CONSTRAINT leagues_key PRIMARY KEY (id);
ALTER TABLE ONLY "playerRecords"
    ADD CONSTRAINT "playerRecords_key" PRIMARY KEY (id, board);
ALTER TABLE ONLY rounds
    ADD CONSTRAINT rounds_key PRIMARY KEY (id);
ALTER TABLE ONLY tickets
    ADD CONSTRAINT tickets_key PRIMARY KEY (id);
ALTER TABLE ONLY tiers
    ADD CONSTRAINT tiers_key PRIMARY KEY (board, "sortKey");
CREATE INDEX "battlesOfPlayers_by_era_owner_league_battle" ON "battlesOfPlayers" USING btree (era, owner, league, battle);
CREATE INDEX "battles_by_changedIn" ON battles USING btree ("changedIn");
CREATE INDEX battles_by_league_id ON battles USING btree (league, id);
CREATE INDEX "battles_by_settledAt" ON battles USING btree ("settledAt");
CREATE INDEX "botRecords_by_board_sortKey_id" ON "botRecords" USING btree (board, "sortKey", id);
CREATE INDEX bots_by_owner_id ON bots USING btree (owner, id);
CREATE INDEX "playerRecords_by_board_sortKey_id" ON "playerRecords" USING btree (board, "sortKey", id);
CREATE INDEX "tickets_by_enteredAt_id" ON tickets USING btree ("enteredAt", id);
CREATE INDEX "tickets_by_league_enteredAt_id" ON tickets USING btree (league, "enteredAt", id);
