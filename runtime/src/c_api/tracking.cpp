#include "flounce/c/tracking.h"
