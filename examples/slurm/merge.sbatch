#!/usr/bin/env bash
# Adds up the shards into FOLDER/total, which exists only if all are there: merge.sbatch FOLDER
#SBATCH --job-name=queens-merge
#SBATCH --time=00:05:00
set -eu
folder=$1

rm -f "$folder/total"
total=$(queens merge "$folder"/*.ckpt)
echo "$total" | tee "$folder/total"
