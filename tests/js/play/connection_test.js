import { deepStrictEqual as equal } from "node:assert";
import { Connection } from "../../../wordgames/static/js/lib/net/connection.js";
import { timedTest } from "./time.js";

function connect(options = {}) {
  /** @type {any[]} */
  const sockets = [];
  /** @type {unknown[]} */
  const log = [];
  class Socket {
    static OPEN = 1;
    readyState = 0;
    /** @type {unknown[]} */
    sent = [];
    onopen = () => {};
    constructor(/** @type {string} */ url) {
      this.url = url;
      sockets.push(this);
    }
    open() {
      this.readyState = 1;
      this.onopen();
    }
    send(/** @type {string} */ text) {
      this.sent.push(JSON.parse(text));
    }
    close() {}
  }
  Object.assign(globalThis, { WebSocket: Socket });
  const connection = new Connection("https://example.org/ws/x", {
    onMessage: (message) => log.push(message),
    onDrop: () => log.push("drop"),
    onRefused: () => log.push("refused"),
    ...options,
  });
  return { connection, sockets, log };
}

timedTest("an answered ping keeps the socket, and pongs go no further", (pass) => {
  const { connection, sockets, log } = connect();
  equal([sockets[0].url, connection.send({})], ["wss://example.org/ws/x", false]);
  sockets[0].open();
  pass(9000);
  equal(sockets[0].sent, [{ type: "ping" }]);
  sockets[0].onmessage({ data: '{"type": "pong"}' });
  pass(14_000);
  sockets[0].onmessage({ data: '{"type": "game"}' });
  equal([sockets.length, log], [1, [{ type: "game" }]]);
  connection.close();
});

timedTest("a calm socket pings seldom, but at once when its page is back", (pass) => {
  const { connection, sockets } = connect({ quietMs: 25_000 });
  sockets[0].open();
  pass(24_000);
  equal(sockets[0].sent, []);
  dispatchEvent(new Event("pageshow"));
  equal(sockets[0].sent, [{ type: "ping" }]);
  connection.close();
});

timedTest("a silent socket is replaced within 15 seconds", (pass) => {
  const { connection, sockets, log } = connect();
  sockets[0].open();
  pass(15_000);
  equal([sockets.length, log], [2, ["drop"]]);
  connection.close();
});

timedTest("a socket that swallows a move is replaced within 10 seconds", (pass) => {
  const { connection, sockets } = connect();
  sockets[0].open();
  connection.send({ type: "move" });
  pass(10_000);
  equal(sockets.length, 2);
  connection.close();
});

timedTest("retries slow down, but coming online tries at once", (pass) => {
  const { connection, sockets } = connect();
  for (let failures = 0; failures < 8; failures++) {
    sockets[failures].onclose({ code: 1006 });
    pass(4000);
  }
  sockets[8].onclose({ code: 1006 });
  pass(1900);
  equal(sockets.length, 9);
  dispatchEvent(new Event("online"));
  equal(sockets.length, 10);
  connection.close();
});

timedTest("a player who was signed out doesn't come back", (pass) => {
  const { sockets, log } = connect();
  sockets[0].onclose({ code: 4401 });
  dispatchEvent(new Event("online"));
  pass(60_000);
  equal([sockets.length, log], [1, ["refused"]]);
});
