import { bootstrap } from "./bootstrap.js";

bootstrap("everything");
