/* The MPS2 AN386. There is no heap. */
MEMORY {
  flash : ORIGIN = 0x00000000, LENGTH = 4M
  ram   : ORIGIN = 0x20000000, LENGTH = 4M
}

timer_control = 0x40000000;
timer_value = 0x40000004;
timer_reload = 0x40000008;

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text .text.*) } > flash
  .rodata : { *(.rodata .rodata.*) } > flash
  .data : { *(.data .data.* .init_array*) } > ram
  .bss : { *(.bss .bss.*) } > ram
  .stack (NOLOAD) : ALIGN(8) { stack_bottom = .; . += 32K; stack_top = .; } > ram
  /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT(SIZEOF(.data) == 0, "nothing gives variables their first values")
