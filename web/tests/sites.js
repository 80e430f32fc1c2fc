// chess.com and Lichess on loopback, with the demo's games under one name.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

export const PLAYER = "Zoe_77";
const DEMO = readFileSync(new URL("../../content/demo.pgn", import.meta.url), "utf8");
const OWN = /\[Black "(.+)"\]/.exec(DEMO)[1];
export const GAMES = DEMO.replaceAll(`"${OWN}"`, `"${PLAYER}"`).split(/(?=\[Event )/);

export class Sites {
  /** chess.com's games as PGN, by `YYYY/MM`. */
  months = {};
  /** Lichess's, as its API gives them. */
  lichess = [];

  server = createServer((request, reply) => {
    const body = this.answer(request.url);
    reply.writeHead(body === undefined ? 404 : 200, { connection: "close" }).end(body ?? "{}");
  });

  async listen() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}`;
  }

  answer(path) {
    const name = PLAYER.toLowerCase();
    if (path.startsWith(`/api/games/user/${name}?`)) {
      return this.lichess.map((game) => `${JSON.stringify(game)}\n`).join("");
    }
    const folder = `/pub/player/${name}/games/`;
    if (path === `${folder}archives`) {
      return JSON.stringify({
        archives: Object.keys(this.months).map((it) => this.url + folder + it),
      });
    }
    const games = this.months[path.replace(folder, "")];
    return (
      games &&
      JSON.stringify({ games: games.map((pgn) => ({ rules: "chess", time_class: "blitz", pgn })) })
    );
  }
}
