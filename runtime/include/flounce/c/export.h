#pragma once

#include "flounce/c/base.h"
