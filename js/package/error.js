export class Connect4Error extends Error {
  /**
   * @param {import("./index.d.ts").ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "Connect4Error";
    this.code = code;
  }
}
