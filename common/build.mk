# What both the workers and the front end link.

COMMON_SOURCES := $(wildcard common/*.c)
COMMON_OBJECTS := $(call objects,$(COMMON_SOURCES))
