/* The files that fuzz_api plays: small, and between them using all that holds state. In the text,
 * ' stands for ". */
#ifndef MOTE_TESTS_FUZZ_API_TEXTS_H
#define MOTE_TESTS_FUZZ_API_TEXTS_H

#define PARAMS                                                                                     \
  "'params': {'a': {'default': 1}, 'b': {'default': [0, 1, 0]},"                                   \
  "'c': {'default': 0.5, 'min': 0, 'max': 2}},"

static const char *const api_effects[] = {
    "{'release_rate': 90, 'variance': 2, 'gravity': [0, -9, 0], 'alpha_over_life': [1, 0]}",

    "{" PARAMS "'release_rate': '20 * a', 'size': 'a', 'speed': 'a', 'direction': 'b', 'prewarm': "
    "'c', 'position': 'b', 'scale': 'a', 'sort': 'depth', 'stretch': 0.1, 'inherit_velocity': 1, "
    "'release_per_meter': 2, 'drag': 'c', 'light': {'radius': 'a'}}",

    "{'step_rate': 15, 'bursts': [{'count': 3}], 'lifetime': 'forever', 'space': 'local', "
    "'variance':"
    " 1, 'trail': {}, 'forces': [{'type': 'orbit'}, {'type': 'sway'}], 'mesh': {'type': 'ring'},"
    "'cues': [{'name': 'x', 'time': 0.2, 'sound': 'a.ogg', 'shake': {'strength': 1}}]}",

    "{" PARAMS
    "'step_rate': 30, 'sort': 'depth', 'emitters': {'main': {'release_rate': 9, 'speed': "
    "3, 'lifetime': 0.5, 'carry': [{'play': 'tail'}], 'on_death': [{'play': 'pop', 'inherit': "
    "{'normal': true}}]}, 'tail': {'release_rate': 20, 'ribbon': true, 'lifetime': 0.3, "
    "'inherit_velocity': 'c'}, 'pop': {'bursts': [{'count': 3}], 'variance': 'a', 'lifetime': [0, "
    "0.2], 'blend': 'additive', 'space': 'local', 'cues': [{'name': 'pop'}], 'light': true}}}",

    "{'gravity': [0, -9, 0], 'emitters': {'main': {'release_rate': 40, 'duration': 0.6, "
    "'variance': "
    "4, 'colliders': [{'type': 'plane', 'space': 'instance', 'point': [0, -1, 0]}, {'type': "
    "'host', "
    "'margin': 0.1}, {'type': 'sphere', 'space': 'world', 'response': 'stick'}, {'type': 'mesh', "
    "'file': 'a.glb'}, {'type': 'box'}, {'type': 'capsule'}], 'on_collision': [{'emit': 'tail'}], "
    "'facing': 'velocity'}, 'tail': {'delay': 0.1, 'facing': 'emitter', 'texture': 'a.png'}}}",

    "{'step_rate': 20, 'emitters': {'main': {'follow': 'camera', 'release_rate': 30, 'variance': "
    "3, "
    "'bounds': {'size': 2, 'outside': 'wrap'}, 'snap': 0.1, 'forces': [{'type': 'turbulence', "
    "'space': 'world'}]}, 'tail': {'follow': 'hand', 'release_rate': 30, 'ribbon': {'tile': 1}, "
    "'inherit_velocity': 1, 'blend': 'screen'}}}",

    "{" PARAMS "'step_rate': 20, 'release_rate': 12, 'duration': 'c', 'loop': true, 'beam': {'to': "
    "'b', 'jitter': 'a', 'sag': 0.1}, 'texture': {'file': 'a.png', 'scroll': [1, 0]}, 'material': "
    "{'alpha': 'u * a + age'}, 'forces': [{'type': 'arrive', 'center': 'b'}, {'type': 'radial'}]}",

    "{'step_rate': 15, 'min_particles': 6, 'max_particles': 12, 'when_full': 'replace_oldest', "
    "'shape': {'type': 'sphere'}, 'mesh': 'a.glb', 'spin': 90, 'blend': 'opaque', 'forces': "
    "[{'type': 'neighbors'}, {'type': 'attractor'}, {'type': 'vortex'}], 'bounds': {'size': 3, "
    "'outside': 'respawn'}}",

    ("{'bursts': [{'count': 700}], 'lifetime': [0.05, 0.3], 'variance': 5, 'blend': 'additive', "
     "'texture': {'file': 'a.png', 'grid': [2, 2]}, 'flipbook': {'blend': true}, 'distortion': "
     "0.1}"),

    "{'extends': '0.json', 'sort': 'oldest_on_top', 'lit': 1, 'facing': 'upright', 'blend': "
    "'multiply'}",

    /* The last one does not load. */
    "{'release_rate': 9, 'lifet"};

#endif
