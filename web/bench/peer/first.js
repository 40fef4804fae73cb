// The least three.js that shows one lit sphere, so that the first frame waits for nothing else.

import { Mesh } from "three";
import { SCENES } from "../scenes.js";
import { phong, show, sphere } from "./view.js";

show(SCENES.pixel, new Mesh(sphere(SCENES.pixel), phong(SCENES.pixel)));
