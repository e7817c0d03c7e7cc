/** Resigning, or calling off a game that hasn't begun. Both ask first. */

import { byId, dialogById } from "../dom.js";
import { toast } from "../ui/toast.js";
import { isWaiting } from "./status.js";
import { table } from "./table.js";

/** @import { Snapshot } from "./types.js" */

/**
 * @template View
 * @param {Snapshot<View>} snapshot @param {(snapshot: Snapshot<View>) => void} onEnd
 * @returns {(snapshot: Snapshot<View>) => void} Withdraws a question that no longer applies.
 */
export function setUpResigning(snapshot, onEnd) {
  const resign = dialogById("resign-dialog");
  const callOff = dialogById("call-off-dialog");
  for (const id of ["resign", "call-off"]) {
    byId(id).addEventListener("click", () => (isWaiting(snapshot) ? callOff : resign).showModal());
    byId(`${id}-confirm`).addEventListener("click", () => {
      table.call("POST", `/games/${snapshot.id}/resign`).then(
        ({ data }) => onEnd(data),
        (refusal) => toast(refusal.message),
      );
    });
  }
  return (newer) => {
    snapshot = newer;
    if (snapshot.outcome) resign.close();
    if (!isWaiting(snapshot)) callOff.close();
  };
}
