#include "flounce/c/export.h"
