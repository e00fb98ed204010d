/* The micro:bit's memory, which also fits in that of the MPS2 board. Put your own chip's here. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}
