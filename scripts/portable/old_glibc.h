/* What Yoke uses and glibc 2.28 lacks. The portable build includes this before every C++ file. */
#pragma once

#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A kernel before 5.14 refuses this advice, and its callers allow for that. */
#define MADV_POPULATE_WRITE 23

static inline pid_t gettid(void) { return (pid_t)syscall(SYS_gettid); }

static inline const char* sigabbrev_np(int number) {
  static const char* const names[] = {
      "HUP",  "INT",  "QUIT", "ILL",    "TRAP",   "ABRT",  "BUS",  "FPE",  "KILL", "USR1", "SEGV",
      "USR2", "PIPE", "ALRM", "TERM",   "STKFLT", "CHLD",  "CONT", "STOP", "TSTP", "TTIN", "TTOU",
      "URG",  "XCPU", "XFSZ", "VTALRM", "PROF",   "WINCH", "POLL", "PWR",  "SYS"};
  return number >= SIGHUP && number <= SIGSYS ? names[number - SIGHUP] : NULL;
}
