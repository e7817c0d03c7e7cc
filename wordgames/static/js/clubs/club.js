/** A club's page and its projector's: they follow who is here, and lead a member to their game. */
import { Connection } from "../lib/net/connection.js";
import { byId } from "../lib/dom.js";
import { enterOnce } from "../lib/ui/go_to_game.js";
import { refreshParts } from "../lib/net/refresh.js";

const { id } = byId("club").dataset;

new Connection(`/ws/clubs/${id}`, {
  onMessage(message) {
    if (message.type !== "club") return;
    enterOnce(message.game);
    refreshParts();
  },
});
