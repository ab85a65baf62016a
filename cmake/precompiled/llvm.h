// The LLVM headers that most of the back end uses, compiled once.
#pragma once

#include "standard.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
