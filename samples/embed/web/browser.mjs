// A three-vrm page. The two lines that are marked give its springs to Flounce.
import { VRMLoaderPlugin, VRMUtils } from "@pixiv/three-vrm";
import { FlouncePlugin } from "flounce/three";
import { DirectionalLight, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const loader = new GLTFLoader();
loader.register((parser) => new VRMLoaderPlugin(parser));
loader.register((parser) => new FlouncePlugin(parser)); // One.
const gltf = await loader.loadAsync(new URL("./avatar.vrm", import.meta.url).href);
const { vrm, flounce } = gltf.userData;
VRMUtils.rotateVRM0(vrm);

const light = new DirectionalLight(0xffffff, Math.PI);
light.position.set(1, 1, 1);
const scene = new Scene().add(light, vrm.scene);
const camera = new PerspectiveCamera(30, 1);
camera.position.set(0, 0.9, 4);
const renderer = new WebGLRenderer({ antialias: true, alpha: true });
renderer.setSize(480, 480);
document.body.append(renderer.domElement);

let last;
renderer.setAnimationLoop((milliseconds) => {
  const seconds = (milliseconds - (last ?? milliseconds)) / 1000;
  last = milliseconds;
  vrm.humanoid.getNormalizedBoneNode("hips").rotation.y = Math.sin(milliseconds / 300);
  vrm.update(seconds);
  flounce.update(seconds); // Two.
  renderer.render(scene, camera);

  const degrees = Math.round((flounce.character.strandState(0).angle * 180) / Math.PI);
  document.querySelector("#swing").textContent = `Its first strand swings by ${degrees} degrees`;
});
