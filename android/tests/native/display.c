// Built as libEGL.so: Mesa's EGL with a phone's window in memory, and the native half of Display.java.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <jni.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { NONE = 0x3038, SURFACE_TYPE = 0x3033, PBUFFER_BIT = 1, HEIGHT = 0x3056, WIDTH = 0x3057, SURFACELESS = 0x31DD };
enum { SUCCESS = 0x3000, CONTEXT_LOST = 0x300E, RGBA = 0x1908, UNSIGNED_BYTE = 0x1401, SIDE = 540 };

// A window is the number of its surface. Only the one that is shown is alive.
static _Atomic long shown_surface;
static _Atomic int width, height, swaps, contexts;
static _Thread_local int error = SUCCESS;
static _Atomic bool is_lost;
// Like Android's, the buffer that is being drawn keeps its size until it is swapped.
static int buffer_width, buffer_height;
static jint pixels[SIDE * SIDE];
// The test holds it to keep the app within a frame, as a display does until its next refresh.
static pthread_mutex_t refresh = PTHREAD_MUTEX_INITIALIZER;

static void *(*mesa(const char *name))() { return dlsym(dlopen("libEGL.so.1", RTLD_NOW), name); }

void *ANativeWindow_fromSurface(JNIEnv *env, jobject surface) { return (void *)shown_surface; }

void ANativeWindow_release(void *window) {}

void *eglGetDisplay(void *native) { return mesa("eglGetPlatformDisplay")(SURFACELESS, NULL, NULL); }

// Android counts the calls of eglInitialize, and the app makes more of those.
int eglTerminate(void *display) { return true; }

void *eglChooseConfig(void *display, const int *wanted, void *configs, int room, int *count) {
    int offscreen[64], at = 0;
    for (; wanted[at] != NONE; at += 2) {
        offscreen[at] = wanted[at];
        offscreen[at + 1] = wanted[at] == SURFACE_TYPE ? PBUFFER_BIT : wanted[at + 1];
    }
    offscreen[at] = NONE;
    return mesa("eglChooseConfig")(display, offscreen, configs, room, count);
}

void *eglCreateContext(void *display, void *config, void *shared, const int *attributes) {
    is_lost = false;
    contexts++;
    return mesa("eglCreateContext")(display, config, shared, attributes);
}

void *eglDestroyContext(void *display, void *context) {
    contexts--;
    return mesa("eglDestroyContext")(display, context);
}

void *eglCreateWindowSurface(void *display, void *config, void *window, const int *attributes) {
    if ((long)window != shown_surface) {
        fputs("the app used a surface that was destroyed\n", stderr);
        abort();
    }
    buffer_width = width, buffer_height = height;
    return mesa("eglCreatePbufferSurface")(display, config, (int[]){WIDTH, SIDE, HEIGHT, SIDE, NONE});
}

int eglGetError(void) {
    int last = error;
    error = SUCCESS;
    return last;
}

int eglSwapBuffers(void *display, void *surface) {
    if (is_lost) {
        error = CONTEXT_LOST;
        return false;
    }
    pthread_mutex_lock(&refresh);
    void (*read_pixels)() = mesa("eglGetProcAddress")("glReadPixels");
    read_pixels(0, 0, buffer_width, buffer_height, RGBA, UNSIGNED_BYTE, pixels);
    buffer_width = width, buffer_height = height;
    swaps++;
    pthread_mutex_unlock(&refresh);
    return true;
}

void Java_phone_Display_show(JNIEnv *env, jclass display, jint surface, jint new_width, jint new_height) {
    shown_surface = surface, width = new_width, height = new_height;
}

void Java_phone_Display_hold(JNIEnv *env, jclass display) { pthread_mutex_lock(&refresh); }

void Java_phone_Display_release(JNIEnv *env, jclass display) { pthread_mutex_unlock(&refresh); }

void Java_phone_Display_loseContext(JNIEnv *env, jclass display) { is_lost = true; }

jboolean Java_phone_Display_isLost(JNIEnv *env, jclass display) { return is_lost; }

jint Java_phone_Display_swaps(JNIEnv *env, jclass display) { return swaps; }

jint Java_phone_Display_contexts(JNIEnv *env, jclass display) { return contexts; }

void Java_phone_Display_read(JNIEnv *env, jclass display, jintArray into) {
    (*env)->SetIntArrayRegion(env, into, 0, width * height, pixels);
}

// Binds the app's library to bionic.c, and not to the glibc that the JVM has already loaded.
void Java_phone_Display_loadApp(JNIEnv *env, jclass display) {
    if (dlopen("liblightlab.so", RTLD_NOW | RTLD_DEEPBIND)) return;
    fprintf(stderr, "%s\n", dlerror());
    exit(1);
}
