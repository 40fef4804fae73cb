// Built as libc.so: where Android's C library differs from glibc, which supplies the rest.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define GLIBC(name) ((__typeof__(&name))dlsym(dlopen("libc.so.6", RTLD_NOW), #name))

int *__errno(void) { return &errno; }

int __system_property_get(const char *name, char *value) { return *value = 0; }

int __android_log_write(int level, const char *tag, const char *text) {
    return fprintf(stderr, "%s: %s\n", tag, text);
}

long sysconf(int name) {
    enum { PAGESIZE = 39, PAGE_SIZE_TOO = 40, PROCESSORS = 96, PROCESSORS_ONLINE = 97 };
    if (name == PAGESIZE || name == PAGE_SIZE_TOO) return GLIBC(sysconf)(_SC_PAGESIZE);
    if (name == PROCESSORS || name == PROCESSORS_ONLINE) return GLIBC(sysconf)(_SC_NPROCESSORS_ONLN);
    return -1;
}

// Android's pthread_attr_t is the smaller, so it holds only the size of the stack.
int pthread_attr_init(pthread_attr_t *attributes) { return *(size_t *)attributes = 0; }

int pthread_attr_destroy(pthread_attr_t *attributes) { return 0; }

int pthread_attr_setstacksize(pthread_attr_t *attributes, size_t bytes) {
    *(size_t *)attributes = bytes;
    return 0;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
    pthread_attr_t theirs;
    GLIBC(pthread_attr_init)(&theirs);
    if (attributes) GLIBC(pthread_attr_setstacksize)(&theirs, *(size_t *)attributes);
    return GLIBC(pthread_create)(thread, &theirs, run, argument);
}

// miniquad names these, and the app has no assets.
void AAssetManager_fromJava(void) { abort(); }
void AAssetManager_open(void) { abort(); }
void AAsset_close(void) { abort(); }
void AAsset_getLength64(void) { abort(); }
void AAsset_read(void) { abort(); }
