#!/bin/sh
# Ends the browser and removes its folder ($1) however the program that started it ends.
# Standard input gives the browser's process group, then a second line at an orderly close.
read -r group
read -r orderly
[ -n "$group" ] && kill -s KILL -- "-$group"
[ -n "$orderly" ] && exit
rm -rf -- "$1"
# A dying process may have written once more.
sleep 1
rm -rf -- "$1"
