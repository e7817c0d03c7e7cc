/**
 * The shapes that the server sends. Only the type checker reads this file.
 *
 * @typedef {{winner: number | null, reason: string}} Outcome
 * @typedef {{rating: number, provisional: boolean, change: number | null, provisional_after: boolean}} Rating
 * @typedef {Record<string, string>} Spellings The words that have an ё, by their spelling with е.
 *
 * @typedef {{seat: number, word: string | null, cells: number[]}} Turn
 * @typedef {{letters: string, owners: string, moves: Turn[], timeouts: number[]}} SlovoboyView
 *
 * @typedef {{seat: number, word: string | null, bulls: number | null, cows: number | null}} Guess
 * @typedef {{guesses: Guess[], secret: string | null}} BullsView
 */

/**
 * @template [View=unknown]
 * @typedef {object} Snapshot
 * @property {string} id
 * @property {string} url
 * @property {string} kind
 * @property {number} version
 * @property {number} ply
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {number | null} ms_left
 * @property {number} turn_seconds
 * @property {boolean} wait
 * @property {number[]} waiting_for The seats that have yet to open the game.
 * @property {boolean} paused
 * @property {boolean} slow
 * @property {boolean} rated
 * @property {"pair_limit" | "guest" | "terms" | "assisted" | null} uncounted
 * @property {{name: string, level: number | null}[]} players
 * @property {string | null} opponent
 * @property {string | null} source
 * @property {boolean} [shared] Two play at this device, and `seat` is the one to move.
 * @property {boolean} assisted
 * @property {boolean} played_on
 * @property {(string | null)[]} profiles
 * @property {(Rating | null)[]} ratings
 * @property {Outcome | null} outcome
 * @property {{offers: number[], game: string | null, allowed: boolean}} rematch
 * @property {string | null} day
 * @property {string | null} setter
 * @property {Spellings} spellings
 * @property {boolean} reviewable
 * @property {View} view
 */

export {};
