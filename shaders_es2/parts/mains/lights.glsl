// Part of either main: sums the lights into ambient, diffuse and specular.

    vec3 ambient = ambientTerm();
    vec3 diffuse = vec3(0.0);   //? !lights
    vec3 specular = vec3(0.0);  //? !lights
    //+ light
