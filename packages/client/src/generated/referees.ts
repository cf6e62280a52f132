// `npm run generate` adds to this list. Remove a line only if no release had it.

/** The hash of each Referee's code that this project has published, with the rules that it plays. */
export const KNOWN_REFEREES: Readonly<Record<string, string>> = {
  "0x645ed2b8cae3ce051c35b7aac821278f19a95f9c1f0ae261283aae387453ceae": "classic/1",
  "0x532eaf21af0ad1bc2b1a17362c4cd0b24a346c7f9ac5c84a29b9cffdfc8d0e3d": "gauntlet/1",
  "0xc084baf8841d5913f802e4478d2f1edadaef6e804c94f1164a0ffffc11a797c7": "war/1",
};
